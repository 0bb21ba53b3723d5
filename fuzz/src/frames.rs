//! Any bytes into the frame decoder, and any payload into the readers of messages.
#![no_main]

use sixfold_rules::wire::frame::{Decoder, Frame};
use sixfold_rules::wire::{Reply, Request};

libfuzzer_sys::fuzz_target!(|line: &[u8]| {
    let mut decoder = Decoder::default();
    for (at, &byte) in line.iter().enumerate() {
        if let Some(frame) = decoder.push(byte) {
            assert!(line[..=at].ends_with(&frame.encode()), "a frame that was never sent");
        }
    }

    // A fuzzer seldom guesses a CRC, so the same bytes are also put into a frame that has one.
    let Some((&kind, payload)) = line.split_first() else { return };
    let frame = Frame::new(0, kind, payload);
    let found = frame.encode().into_iter().find_map(|byte| decoder.push(byte));
    assert_eq!(found.as_ref(), Some(&frame), "the decoder did not recover");
    if let Ok(request) = Request::read(&frame) {
        assert_eq!(Request::read(&request.frame(0)), Ok(request));
    }
    if let Some(reply) = Reply::read(&frame) {
        assert_eq!(Reply::read(&reply.frame(0)), Some(reply));
    }
});
