//! Takes off what word processors, terminals and chat models put round a board. Where it can, it
//! leaves spaces behind, so that an error's column is still the one in the file.

const WRAPPERS: [&str; 9] =
    ["<answer>", "</answer>", "<ANSWER>", "</ANSWER>", "`", r"\(", r"\)", r"\[", r"\]"];

#[derive(Default)]
pub struct Tidier {
    /// Between `<think>` and `</think>`, where boards are drafts.
    is_thinking: bool,
}

impl Tidier {
    pub fn tidied(&mut self, mut text: String) -> String {
        if !text.is_ascii() {
            text = text.chars().filter_map(plain).collect();
        }
        if self.is_thinking
            || text.bytes().any(|byte| matches!(byte, b'<' | b'`' | b'\\' | b'$' | 0x1b))
        {
            self.unwrap(&mut text);
        }
        // `[ ][Q][ ][ ]` is a framed row.
        let cells = text
            .trim()
            .strip_prefix('[')
            .and_then(|row| row.strip_suffix(']'))
            .filter(|row| row.contains("]["));
        if cells.is_some_and(|row| row.split("][").all(|cell| cell.chars().count() == 1)) {
            text = text.replace("][", " |").replace(['[', ']'], "|");
        }
        text
    }

    fn unwrap(&mut self, text: &mut String) {
        while let Some((start, len)) =
            text.find("\x1b[").and_then(|start| Some((start, text[start..].find('m')?)))
        {
            text.replace_range(start..=start + len, "");
        }
        if let Some(start) = if self.is_thinking { Some(0) } else { text.find("<think>") } {
            let end = text[start..].find("</think>").map(|at| start + at + "</think>".len());
            self.is_thinking = end.is_none();
            blank(text, start..end.unwrap_or(text.len()));
        }
        if let Some((start, end)) =
            text.find(r"\boxed{").zip(text.rfind('}')).filter(|(start, end)| start < end)
        {
            blank(text, end..end + 1);
            blank(text, start..start + r"\boxed{".len());
        }
        // One dollar sign starts a comment in CSPLib's files. Two enclose mathematics.
        let dollars = (text.matches('$').count() > 1).then_some("$");
        for wrapper in WRAPPERS.into_iter().chain(dollars) {
            *text = text.replace(wrapper, &" ".repeat(wrapper.len()));
        }
    }
}

fn plain(mark: char) -> Option<char> {
    match mark {
        '\u{feff}' | '\u{fe0e}' | '\u{fe0f}' | '\u{200b}' => None,
        '−' | '–' => Some('-'),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        _ => Some(mark),
    }
}

fn blank(text: &mut String, part: std::ops::Range<usize>) {
    let spaces = " ".repeat(text[part.clone()].chars().count());
    text.replace_range(part, &spaces);
}
