//! Stands in for encoding_rs's decoder in WebAssembly.
//!
//! That decoder links the tables of every legacy encoding, although we use none, and they would be
//! a sixth of what a page downloads. This one gives the same text from the standard library.

use encoding_rs::CoderResult;

#[derive(Default)]
pub(super) struct Decoder {
    /// The first two bytes of the text, which may be the byte order mark of UTF-16.
    mark: Option<[u8; 2]>,
    /// The start of a character whose end has not come yet.
    pending: Vec<u8>,
}

impl Decoder {
    /// Takes all of `bytes`. A byte order mark stays in the text, where the scanner ignores it.
    pub(super) fn decode_to_string(
        &mut self,
        bytes: &[u8],
        text: &mut String,
        is_last: bool,
    ) -> (CoderResult, usize, bool) {
        let all = &mut self.pending;
        all.extend(bytes);
        self.mark = self.mark.or(all.first_chunk().copied());
        let unit = match self.mark {
            Some([0xff, 0xfe]) => Some(u16::from_le_bytes as fn(_) -> _),
            Some([0xfe, 0xff]) => Some(u16::from_be_bytes as fn(_) -> _),
            None if !is_last => return (CoderResult::InputEmpty, bytes.len(), false),
            _ => None,
        };
        let waiting = if let Some(unit) = unit {
            let mut units = Vec::from_iter(all.as_chunks().0.iter().copied().map(unit));
            units.pop_if(|last| (0xd800..0xdc00).contains(last));
            text.push_str(&String::from_utf16_lossy(&units));
            let waiting = all.len() - 2 * units.len();
            text.extend((is_last && waiting > 0).then_some(char::REPLACEMENT_CHARACTER));
            waiting
        } else {
            // A character has at most four bytes, and only its first is 0xc0 or more.
            let start = all.iter().rev().take(3).position(|&byte| byte >= 0xc0);
            let is_cut =
                |&length: &usize| !is_last && str::from_utf8(&all[all.len() - length..]).is_err();
            let waiting = start
                .map(|from_end| from_end + 1)
                .filter(is_cut)
                .unwrap_or(0);
            text.push_str(&String::from_utf8_lossy(&all[..all.len() - waiting]));
            waiting
        };
        all.drain(..all.len() - waiting);
        (CoderResult::InputEmpty, bytes.len(), false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_in_any_chunks_give_the_text_of_encoding_rs() {
        const BYTES: &[u8] = b"7\0\x7f\x80\x9f\xa0\xbb\xbf\xc3\xd8\xdc\xe0\xef\xf0\xfe\xff";
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..50_000 {
            let mut bytes =
                [&b""[..], b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"][rng.usize(..4)].to_vec();
            bytes.extend((0..rng.usize(..12)).map(|_| BYTES[rng.usize(..BYTES.len())]));
            let (mut decoder, mut text) = (Decoder::default(), String::new());
            for chunk in bytes.chunks(rng.usize(1..6)) {
                let _ = decoder.decode_to_string(chunk, &mut text, false);
            }
            let _ = decoder.decode_to_string(&[], &mut text, true);
            let expected = encoding_rs::UTF_8.decode(&bytes).0;
            assert_eq!(
                text.strip_prefix('\u{feff}').unwrap_or(&text),
                expected,
                "{bytes:x?}"
            );
        }
    }
}
