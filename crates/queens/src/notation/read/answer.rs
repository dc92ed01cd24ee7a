//! Picks out the text that is meant as the answer, and takes off what terminals, word processors
//! and chat models put round it.

use std::collections::VecDeque;
use std::io::Read;

use super::line::{Place, TextLine, syntax};
use super::text::{LOOK_AHEAD, Text};
use super::tokens::{has_byte, is_drawn};
use crate::Result;

/// Markdown's and LaTeX's. They become spaces, so that an error's column is still the file's.
const MARKUP: [&str; 7] = ["`", r"\\ ", r"\(", r"\)", r"\[", r"\]", r"\hline"];

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Everything,
    /// Only what stands in `<answer>` tags.
    Answers,
    /// Only a SAT solver's status and model. Its comments are full of numbers.
    SolverResult,
}

pub struct AnswerText<'a> {
    text: Text<'a>,
    scope: Option<Scope>,
    /// Where a `<think>` is open. The boards in one are drafts.
    thinking: Option<Place>,
    is_in_answer: bool,
    /// What is left of a line that tags have cut up.
    ready: VecDeque<TextLine>,
}

impl<'a> AnswerText<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        let text = Text::new(input);
        Self { text, scope: None, thinking: None, is_in_answer: false, ready: VecDeque::new() }
    }

    #[inline]
    pub fn line(&mut self) -> Result<Option<TextLine>> {
        if self.scope.is_none() {
            self.scope = Some(scope_of(&self.text.look_ahead()?));
        }
        while self.ready.is_empty() {
            let Some(mut line) = self.text.line()? else {
                return match self.thinking {
                    Some(at) => Err(at.cut_short("this <think> is never closed")),
                    None => Ok(None),
                };
            };
            let is_special =
                |byte| b"<`\\$@\x1b".iter().fold(byte > 0x7f, |is, &it| is | (it == byte));
            // The first test is only a short cut.
            if !is_drawn(&line.text) && has_byte(&line.text, is_special) {
                line.text = tidied(&line.text);
                refuse_if_java_address(&line)?;
                self.cut_at_tags(&line)?;
            } else if self.is_in_scope(&line.text) {
                return Ok(Some(line));
            }
        }
        Ok(self.ready.pop_front())
    }

    fn is_in_scope(&self, text: &str) -> bool {
        match self.scope {
            _ if self.thinking.is_some() => false,
            Some(Scope::Answers) => self.is_in_answer,
            Some(Scope::SolverResult) => text != "c" && !text.starts_with("c "),
            _ => true,
        }
    }

    fn cut_at_tags(&mut self, line: &TextLine) -> Result<()> {
        let mut rest = &line.text[..];
        while let Some((start, tag)) = first_tag(rest) {
            self.keep(line, &rest[..start]);
            let at = line.place_of(&rest[start..]);
            match tag {
                "<think>" => self.thinking = self.thinking.or(Some(at)),
                "</think>" => self.thinking = None,
                _ if self.thinking.is_some() => {}
                "<answer>" if self.scope != Some(Scope::Answers) => syntax!(
                    at,
                    "an <answer> must start in the first {LOOK_AHEAD} bytes; remove the text \
                     before it"
                ),
                _ => self.is_in_answer = tag == "<answer>",
            }
            // A tag ends a board, as a blank line does.
            self.ready.push_back(TextLine::new("", at));
            rest = &rest[start + tag.len()..];
        }
        self.keep(line, rest);
        Ok(())
    }

    fn keep(&mut self, line: &TextLine, part: &str) {
        if self.is_in_scope(part) {
            self.ready.push_back(line.part(part));
        }
    }
}

/// `[I@1b6d3586` is what Java prints for an array: its type, and where it is kept.
fn refuse_if_java_address(line: &TextLine) -> Result<()> {
    for word in line.text.split([' ', ',']) {
        let Some((array, address)) = word.trim_end_matches(']').split_once('@') else { continue };
        let is_type = |name: &str| name.len() == 1 || name.starts_with('L') && name.ends_with(';');
        let is_array = array.rsplit_once('[').is_some_and(|(_, name)| is_type(name));
        if is_array && u32::from_str_radix(address, 16).is_ok() {
            syntax!(
                line.place_of(word),
                "this is where Java keeps an array, not what Arrays.toString shows of it; print \
                 that, or Arrays.deepToString for a grid"
            );
        }
    }
    Ok(())
}

fn first_tag(text: &str) -> Option<(usize, &'static str)> {
    text.match_indices('<').find_map(|(start, _)| {
        let is_here = |tag: &&str| {
            text[start..].get(..tag.len()).is_some_and(|here| here.eq_ignore_ascii_case(tag))
        };
        Some((start, ["<think>", "</think>", "<answer>", "</answer>"].into_iter().find(is_here)?))
    })
}

fn scope_of(start: &str) -> Scope {
    let mut rest = start;
    let mut is_thinking = false;
    while let Some((at, tag)) = first_tag(rest) {
        match tag {
            "<think>" | "</think>" => is_thinking = tag == "<think>",
            "<answer>" if !is_thinking => return Scope::Answers,
            _ => {}
        }
        rest = &rest[at + tag.len()..];
    }
    let is_status =
        |line: &str| ["s SAT", "s UNSAT", "s UNKNOWN"].iter().any(|it| line.starts_with(it));
    if start.lines().any(is_status) { Scope::SolverResult } else { Scope::Everything }
}

fn tidied(text: &str) -> String {
    let unescaped = anstream::adapter::strip_str(text).flat_map(str::chars);
    let mut text: String = unescaped.filter_map(plain).chain([' ']).collect();
    // Two dollar signs enclose mathematics. One starts a comment in CSPLib's files, and more may be
    // the marks of a grid.
    let has_mathematics = text.matches('$').count() > 1 && text.contains(['[', '(', '{', ',']);
    let dollars = (has_mathematics || text.trim() == "$$").then_some("$");
    for markup in MARKUP.into_iter().chain(dollars) {
        text = text.replace(markup, &" ".repeat(markup.len()));
    }
    text.pop();
    text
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
