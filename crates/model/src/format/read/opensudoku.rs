//! OpenSudoku's XML, in which each `<game data="...">` is a puzzle.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::entry::{Entry, Reading};
use super::fault::{Fault, Quoted};
use super::grid::line;
use super::input::lines::LONGEST_LINE;
use super::input::{Bytes, refusal};
use super::options::Options;
use super::record::terms::Terms;
use super::sink::{Decoder, Sink};

const DEEPEST: usize = 64;

pub(super) struct OpenSudoku {
    xml: quick_xml::Reader<Metered>,
    buffer: Vec<u8>,
    depth: usize,
    /// Whether the open element is a name or a description, and what those have said.
    is_in_title: bool,
    terms: Terms,
    options: Arc<Options>,
}

impl OpenSudoku {
    pub fn new(text: Bytes, options: Arc<Options>) -> OpenSudoku {
        let metered = Metered { input: BufReader::new(text), line: 1, allowance: 0 };
        OpenSudoku {
            xml: quick_xml::Reader::from_reader(metered),
            buffer: Vec::new(),
            depth: 0,
            is_in_title: false,
            terms: Terms::default(),
            options,
        }
    }
}

impl Decoder for OpenSudoku {
    fn advance(&mut self, sink: &mut Sink) -> io::Result<bool> {
        self.buffer.clear();
        self.xml.get_mut().allowance = LONGEST_LINE;
        let line = self.xml.get_ref().line;
        let at_line = |cause: &dyn std::fmt::Display| refusal(format!("line {line}: {cause}"));
        let event = self.xml.read_event_into(&mut self.buffer).map_err(|error| at_line(&error))?;
        match &event {
            Event::Start(tag) | Event::Empty(tag)
                if self.depth == 0 && tag.name().as_ref() != "opensudoku" =>
            {
                return Err(at_line(&format!(
                    "the XML is {}, and only OpenSudoku's is read",
                    Quoted::from(tag.name().as_ref())
                )));
            }
            Event::Start(tag) | Event::Empty(tag) if tag.contains('<') => {
                return Err(at_line(&"a tag is not closed"));
            }
            Event::Start(tag) | Event::Empty(tag)
                if tag.name().as_ref() == "game" || tag.contains("data=") =>
            {
                let mut own = Terms::default();
                add_attributes(tag, line, &mut own, &self.options);
                let entry = own.applied_to(Entry::new(line, game(tag, &self.options)), &self.options);
                sink.push(self.terms.applied_to(entry, &self.options));
            }
            Event::Start(tag) | Event::Empty(tag) => {
                self.is_in_title = !["author", "sourceURL"].contains(&tag.name().as_ref());
                add_attributes(tag, line, &mut self.terms, &self.options);
            }
            Event::Text(text) if text.contains(" data=") => {
                sink.push_fault(line, Fault::Other("a tag is damaged".to_owned()))
            }
            Event::Text(text) if self.is_in_title => {
                self.terms.add_text(text, false, || format!("line {line}"), &self.options)
            }
            Event::Comment(text) => {
                self.terms.add_text(text, false, || format!("line {line}"), &self.options)
            }
            Event::Eof if self.depth > 0 => return Err(at_line(&"the XML is cut short")),
            _ => {}
        }
        match event {
            Event::Start(_) if self.depth == DEEPEST => {
                return Err(at_line(&format!("the XML is nested over {DEEPEST} deep")));
            }
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth -= 1,
            _ => {}
        }
        Ok(event != Event::Eof)
    }
}

fn add_attributes(tag: &BytesStart, line: u64, terms: &mut Terms, options: &Options) {
    let is_prose = |name: &str| !name.ends_with("data") && name != "command_stack";
    for attribute in tag.attributes().flatten().filter(|attribute| is_prose(attribute.key.as_ref())) {
        let text = format!("{}={}", attribute.key.as_ref(), attribute.value);
        terms.add_text(&text, false, || format!("line {line}"), options);
    }
}

fn game(tag: &BytesStart, options: &Options) -> Reading {
    let fault = |cause: &dyn std::fmt::Display| Fault::Other(cause.to_string());
    let attribute = |name| tag.try_get_attribute(name).map_err(|error| fault(&error));
    let data =
        attribute("data")?.or(attribute("cells_data")?).ok_or_else(|| fault(&"the game has no data"))?;
    let data = data.normalized_value(XmlVersion::Implicit1_0).map_err(|error| fault(&error))?;
    let Some(saved) = data.strip_prefix("version:") else { return line::read(data.trim(), options) };
    let (version, cells) = saved.trim_start().split_once(char::is_whitespace).unwrap_or_default();
    // A saved game has the value of each cell, one to three kinds of notes, and whether it is the player's.
    let width = match version {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        _ => {
            return Err(fault(&format!(
                "the saved game has version {}, which is not known",
                Quoted::from(version)
            )));
        }
    };
    let cells: Vec<&str> = cells.trim().split('|').filter(|field| !field.is_empty()).collect();
    let given = |cell: &[&str]| match *cell {
        [value, .., "0"] if cell.len() == width && value.len() == 1 => Some(value.to_owned()),
        [.., "1"] if cell.len() == width => Some("0".to_owned()),
        _ => None,
    };
    let givens: Option<String> = cells.chunks(width).map(given).collect();
    line::read(
        &givens
            .ok_or_else(|| fault(&format!("the saved game does not have {width} fields for each cell")))?,
        options,
    )
}

/// Counts lines, and keeps one piece of XML from filling the memory.
struct Metered {
    input: BufReader<Bytes>,
    line: u64,
    allowance: usize,
}

impl BufRead for Metered {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.allowance == 0 {
            Err(refusal("a tag or a text is over 1 MB long"))
        } else {
            self.input.fill_buf()
        }
    }

    fn consume(&mut self, length: usize) {
        self.line += memchr::memchr_iter(b'\n', &self.input.buffer()[..length]).count() as u64;
        self.allowance = self.allowance.saturating_sub(length);
        self.input.consume(length);
    }
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;

    #[test]
    fn new_and_saved_games_give_their_givens() {
        let saved: String = GRID
            .chars()
            .map(|cell| if cell == '.' { "7|-|1|".to_owned() } else { format!("{cell}|1,2,|0|") })
            .collect();
        let xml = format!(
            "<?xml version=\"1.0\"?>\n<opensudoku><name>été</name>\n<!-- <game data='1'/> -->\n<game data='{SKY_ONE}'/>\n\
             <folder><game note='a' data=\"version: 1&#10;{saved}\"></game>\n<game/></folder></opensudoku>"
        );
        for bytes in [xml.as_bytes(), &encoding_rs::WINDOWS_1252.encode(&xml).0] {
            assert_eq!(read(bytes), [SKY_ONE, GRID, "6: the game has no data"]);
        }
    }

    #[test]
    fn other_or_damaged_xml_is_refused() {
        assert!(refusal_of("<?xml version=\"1.0\"?><svg/>").contains("'svg', and only OpenSudoku's"));
        assert!(refusal_of(format!("<opensudoku><game data='{GRID}'/>")).contains("cut short"));
        assert!(refusal_of(format!("<opensudoku>{}", "<a>".repeat(100))).contains("nested"));
        assert!(refusal_of(format!("<opensudoku>{}", " ".repeat(3 << 20))).contains("over 1 MB"));
    }
}
