//! The web page and the HTML report.
