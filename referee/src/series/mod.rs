//! The series.
