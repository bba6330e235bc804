//! The items of ISS text as rules, by the spellings that the kinds declare.

use itertools::{Itertools, iproduct};
use percent_encoding::percent_decode_str;

use super::items::Item;
use crate::format::iss_tables::{Nfa, read_pairs, read_pattern};
use crate::format::read::fault::Fault;
use crate::puzzle::rule::spelling::Iss;
use crate::puzzle::rule::*;
use crate::puzzle::{BoxSize, Cell, Shape, Value, Values};

type Rules = Result<Vec<Rule>, String>;

/// ISS has these for nine values alone.
const FOR_NINE: [&str; 4] = ["Entropic", "GlobalEntropy", "GlobalMod", "DutchFlatmates"];

pub(super) struct Reader<'a> {
    pub shape: &'a Shape,
    pub has_its_boxes: bool,
}

fn number(word: &str) -> Result<i64, String> {
    word.parse::<i32>().map(i64::from).map_err(|_| format!("{word:?} is not a number"))
}

/// Reads a coordinate, which is one character, as a place from 0.
fn place(word: &str) -> Option<usize> {
    word.parse::<char>().ok().and_then(Value::from_symbol).map(Value::index)
}

fn cell(name: &str, shape: &Shape) -> Result<Cell, String> {
    let at = || {
        let (row, column) = name.strip_prefix(['R', 'r'])?.split_at_checked(1)?;
        shape.cell_at(place(row)?, place(column.strip_prefix(['C', 'c'])?)?)
    };
    at().ok_or_else(|| format!("{name:?} is not a cell of the grid"))
}

/// Reads an item such as `.~R1C1_5~R2C3_1_2`.
pub(super) fn candidates(item: &Item, shape: &Shape) -> Result<Vec<(Cell, Values)>, String> {
    let value = |word: &str| {
        let value = word.parse().ok().and_then(Value::new).filter(|&value| shape.values().contains(value));
        value.ok_or_else(|| format!("{word:?} is not a value of the grid"))
    };
    let listed = |argument: &&str| {
        let (name, values) =
            argument.split_once('_').ok_or_else(|| format!("{argument:?} gives no value"))?;
        Ok((cell(name, shape)?, values.split('_').map(value).collect::<Result<Values, _>>()?))
    };
    item.arguments.iter().filter(|argument| !argument.is_empty()).map(listed).collect()
}

impl Reader<'_> {
    /// Adds the rules of items that all hold. Of two clues of one type at one place, only the last counts.
    pub fn add_all<'i>(
        &self,
        items: impl Iterator<Item = &'i Item<'i>>,
        list: &mut RuleList,
    ) -> Result<(), Fault> {
        let mut replaceable: Vec<(&str, Vec<Cell>, usize)> = Vec::new();
        for item in items {
            for rule in self.rules(item)? {
                let is_clue = matches!(rule.kind().scope, Scope::Sightline | Scope::Diagonal);
                if item.name == "Quad" || is_clue && item.name != "And" {
                    match replaceable
                        .iter()
                        .find(|(name, cells, _)| *name == item.name && cells == rule.cells())
                    {
                        Some(&(.., place)) => {
                            list.rules[place] = rule;
                            continue;
                        }
                        None => replaceable.push((item.name, rule.cells().to_vec(), list.rules.len())),
                    }
                }
                list.push(rule).map_err(|cause| item.fault(cause))?;
            }
        }
        Ok(())
    }

    fn rules(&self, item: &Item) -> Result<Vec<Rule>, Fault> {
        let rules = match item.name {
            "Or" | "And" if !item.arguments.is_empty() => Err("it takes no arguments".to_owned()),
            "Or" => {
                let mut branches = RuleList::default();
                for inner in &item.enclosed {
                    for branch in self.branch(inner)? {
                        branches.push(branch).map_err(|cause| item.fault(cause))?;
                    }
                }
                self.rule(&OR, Vec::new(), vec![Argument::Rules(branches.rules)])
            }
            "And" => {
                let mut all = RuleList::default();
                self.add_all(item.enclosed.iter(), &mut all)?;
                Ok(all.rules)
            }
            "" => candidates(item, self.shape).map(|listed| {
                listed.into_iter().map(|(cell, values)| Rule::candidates(cell, values)).collect()
            }),
            name if FOR_NINE.contains(&name) && self.shape.size() != 9 => {
                Err("it needs nine values".to_owned())
            }
            name => {
                match self.special(name, &item.arguments).or_else(|| self.declared(name, &item.arguments)) {
                    Some(rules) => rules,
                    None => return Err(Fault::UnknownRule(name.into())),
                }
            }
        };
        rules.map_err(|cause| item.fault(cause))
    }

    /// An item within `.Or` is one branch, however many rules it has.
    fn branch(&self, item: &Item) -> Result<Vec<Rule>, Fault> {
        let rules = self.rules(item)?;
        if rules.len() == 1 {
            return Ok(rules);
        }
        self.rule(&AND, Vec::new(), vec![Argument::Rules(rules)]).map_err(|cause| item.fault(cause))
    }

    fn rule(&self, kind: &'static Kind, cells: Vec<Cell>, arguments: Vec<Argument>) -> Rules {
        Ok(vec![Rule::new(kind, cells, arguments, self.shape)?])
    }

    fn numbered(&self, kind: &'static Kind, cells: Vec<Cell>, word: &str) -> Rules {
        self.rule(kind, cells, vec![Argument::Number(number(word)?)])
    }

    fn cells(&self, names: &[&str]) -> Result<Vec<Cell>, String> {
        names.iter().map(|name| cell(name, self.shape)).collect()
    }

    /// Reads a line such as `R3` or `C3`, from the left or from the top.
    fn line(&self, name: &str) -> Result<Vec<Cell>, String> {
        let line = || match name.split_at_checked(1)? {
            ("R" | "r", row) => Some(self.shape.ray(self.shape.cell_at(place(row)?, 0)?, (0, 1)).collect()),
            ("C" | "c", column) => {
                Some(self.shape.ray(self.shape.cell_at(0, place(column)?)?, (1, 0)).collect())
            }
            _ => None,
        };
        line().ok_or_else(|| format!("{name:?} is not a row or a column of the grid"))
    }

    /// Reads an item as some kind declares it. Gives `None` if no kind does.
    fn declared(&self, name: &str, arguments: &[&str]) -> Option<Rules> {
        let words = [&[name], arguments].concat();
        let after = |spelling: &'static str| words.strip_prefix(&spelling.split('~').collect_vec()[..]);
        let starts_with_name = |spelling: &str| spelling.split('~').next() == Some(name);
        let mut is_known = false;
        let read = KINDS.iter().find_map(|&kind| match kind.iss {
            Iss::Flags(&[flag]) if starts_with_name(flag) => {
                is_known = true;
                after(flag)?.is_empty().then(|| self.rule(kind, Vec::new(), Vec::new()))
            }
            Iss::Cells(spelling) if starts_with_name(spelling) => {
                is_known = true;
                Some(self.arguments_and_cells(kind, after(spelling)?))
            }
            Iss::Marks(marks) => {
                Some(self.marks(kind, marks.iter().find(|mark| mark.0 == name)?.1, arguments))
            }
            Iss::Clue(own) if own == name => Some(self.clues(kind, arguments)),
            _ => None,
        });
        read.or_else(|| is_known.then(|| Err("its arguments are not known".to_owned())))
    }

    fn arguments_and_cells(&self, kind: &'static Kind, words: &[&str]) -> Rules {
        let (arguments, cells) =
            words.split_at_checked(kind.parameters.len()).ok_or("it lacks an argument")?;
        let argument = |(parameter, word): (&Parameter, &&str)| match parameter.form {
            Form::Text => Ok(Argument::Text((*word).to_owned())),
            Form::Values => word.split('_').map(number).try_collect().map(Argument::Numbers),
            _ => number(word).map(Argument::Number),
        };
        self.rule(
            kind,
            self.cells(cells)?,
            kind.parameters.iter().zip(arguments).map(argument).try_collect()?,
        )
    }

    fn marks(&self, kind: &'static Kind, number: i64, names: &[&str]) -> Rules {
        let cells = self.cells(names)?.into_iter().unique().collect_vec();
        let pairs =
            cells.into_iter().array_combinations().filter(|&[a, b]| self.shape.beside(a).contains(&b));
        let rules: Vec<Rule> =
            pairs.map(|pair| Rule::numbered(kind, pair.into(), number, self.shape)).try_collect()?;
        if rules.is_empty() { Err("none of its cells are side by side".to_owned()) } else { Ok(rules) }
    }

    fn clues(&self, kind: &'static Kind, arguments: &[&str]) -> Rules {
        let (&[line, first] | &[line, first, _]) = arguments else {
            return Err("it takes a row or a column, and a number for each end".to_owned());
        };
        let forwards = self.line(line)?;
        let ends = [
            (first, forwards.clone()),
            (arguments.get(2).unwrap_or(&""), forwards.into_iter().rev().collect()),
        ];
        let shown = ends.into_iter().filter(|(word, _)| !word.is_empty());
        shown.map(|(word, cells)| self.numbered(kind, cells, word)).flatten_ok().collect()
    }

    /// Reads the items whose syntax is their own, and the forms of others that no declaration has.
    fn special(&self, name: &str, arguments: &[&str]) -> Option<Rules> {
        let is_cell = |word: &str| cell(word, self.shape).is_ok();
        let has_repeat = |names: &[&str]| self.cells(names).is_ok_and(|cells| !cells.iter().all_unique());
        let as_cells = |kind, words: &[&[&str]]| self.arguments_and_cells(kind, &words.concat());
        Some(match (name, arguments) {
            ("SearchPriority", _) => Ok(Vec::new()),
            ("DisjointSets", []) if !self.has_its_boxes => self.disjoint_sets(),
            ("Whisper", [first, ..]) if is_cell(first) => as_cells(&WHISPER, &[&["5"], arguments]),
            ("Cage", ["0", cells @ ..]) => self.all_different(cells),
            ("AllDifferent", cells) => self.all_different(cells),
            // A cell that is named twice counts twice in the sum.
            ("Cage", [sum, cells @ ..]) if has_repeat(cells) => {
                [self.all_different(cells), self.sum(sum, cells)].into_iter().flatten_ok().collect()
            }
            ("SumLine", [words @ .., "LOOP"]) => as_cells(&SUM_LOOP, &[words]),
            ("PillArrow", [digits, cells @ ..]) => self.pill_arrow(digits, cells),
            ("Quad", [corner, values @ ..]) => self.quadruple(corner, values),
            ("Sum", [sum, cells @ ..]) => self.sum(sum, cells),
            ("EqualSum", cells) => self.equal_sums(cells),
            ("Sandwich", [sum, line]) => {
                self.line(line).and_then(|cells| self.numbered(&SANDWICH, cells, sum))
            }
            ("LittleKiller", [sum, first]) => self.little_killer(sum, first),
            ("Pair" | "PairX" | "Binary" | "BinaryX" | "NFA" | "Regex", [table, lines @ ..]) => {
                self.by_table(name, table, lines)
            }
            _ if KINDS
                .iter()
                .any(|kind| matches!(kind.iss, Iss::Own(own) if own == name && name != "SumLine")) =>
            {
                Err("it does not have the arguments that it takes".to_owned())
            }
            _ => return None,
        })
    }

    /// ISS goes by the places of the usual boxes, even in a grid without them.
    fn disjoint_sets(&self) -> Rules {
        let boxes = BoxSize::default_for(self.shape.size()).ok_or("it needs a size that has boxes")?;
        let group = |place: (usize, usize)| {
            let is_there = |&cell: &Cell| {
                let (row, column) = self.shape.position(cell);
                (row % boxes.height(), column % boxes.width()) == place
            };
            Rule::new(&ALL_DIFFERENT, self.shape.cells().filter(is_there).collect(), Vec::new(), self.shape)
        };
        iproduct!(0..boxes.height(), 0..boxes.width()).map(group).collect()
    }

    fn all_different(&self, names: &[&str]) -> Rules {
        self.rule(&ALL_DIFFERENT, self.cells(names)?.into_iter().unique().collect(), Vec::new())
    }

    /// The pill is read in reading order, however its cells are listed.
    fn pill_arrow(&self, digits: &str, names: &[&str]) -> Rules {
        let mut cells = self.cells(names)?;
        if let Some(pill) = digits.parse().ok().and_then(|length: usize| cells.get_mut(..length)) {
            pill.sort_unstable();
        }
        self.numbered(&PILL_ARROW, cells, digits)
    }

    fn quadruple(&self, corner: &str, values: &[&str]) -> Rules {
        let corner = cell(corner, self.shape)?;
        let block = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|step| self.shape.step(corner, step));
        let values = Argument::Numbers(values.iter().copied().map(number).try_collect()?);
        self.rule(&QUADRUPLE, block.collect::<Option<_>>().ok_or("its block leaves the grid")?, vec![values])
    }

    fn sum(&self, head: &str, names: &[&str]) -> Rules {
        let (sum, coefficients) = head.split_once("_=_").unwrap_or((head, ""));
        let coefficients = coefficients.split_terminator('_').map(number).try_collect()?;
        let arguments =
            [Argument::Number(number(sum)?), Argument::Numbers(coefficients), Argument::Text(String::new())];
        self.rule(&LINEAR_SUM, self.cells(names)?, arguments.into())
    }

    fn equal_sums(&self, words: &[&str]) -> Rules {
        let groups: Vec<Vec<Cell>> =
            words.split(|&word| word == "-").map(|names| self.cells(names)).try_collect()?;
        let lengths = groups.iter().map(|group| group.len() as i64).collect();
        self.rule(&EQUAL_SUMS, groups.concat(), vec![Argument::Numbers(lengths)])
    }

    /// The first cell fixes the direction, which turns clockwise round the grid.
    fn little_killer(&self, sum: &str, first: &str) -> Rules {
        let (first, last) = (cell(first, self.shape)?, self.shape.size() - 1);
        let step = match self.shape.position(first) {
            (row, 0) if row < last => (1, 1),
            (0, _) => (1, -1),
            (_, column) if column == last => (-1, -1),
            (row, _) if row == last => (-1, 1),
            _ => return Err("its cell is not at an edge".to_owned()),
        };
        self.numbered(&LITTLE_KILLER, self.shape.ray(first, step).collect(), sum)
    }

    /// Reads lines that share a table. An empty argument starts another line, and so does a name.
    fn by_table(&self, name: &str, table: &str, words: &[&str]) -> Rules {
        let damaged = "its table is damaged or is for another size";
        let pairs = |key: &str| read_pairs(key, self.shape.size()).map(|pairs| vec![Argument::Rows(pairs)]);
        let exchanged = || table.split('-').map(|part| part.replace('_', "-")).join("_");
        let (kind, arguments) = match name {
            "Pair" => (&PAIR_TABLE, pairs(table)),
            "PairX" => (&ALL_PAIRS_TABLE, pairs(table)),
            "Binary" => (&PAIR_TABLE, pairs(&exchanged())),
            "BinaryX" => (&ALL_PAIRS_TABLE, pairs(&exchanged())),
            "Regex" => (&REGEX, read_pattern(table).map(|pattern| vec![Argument::Text(pattern)])),
            _ if words.contains(&"-") => {
                return Err("an automaton over several segments is not read".to_owned());
            }
            _ => {
                let Nfa { start, accept, mut transitions } = Nfa::read(table).ok_or(damaged)?;
                transitions.retain(|own| own[1] <= self.shape.size() as i64);
                (
                    &AUTOMATON,
                    Some(vec![
                        Argument::Numbers(start),
                        Argument::Numbers(accept),
                        Argument::Rows(transitions),
                    ]),
                )
            }
        };
        let (arguments, mut own_name, mut list) =
            (arguments.ok_or(damaged)?, String::new(), RuleList::default());
        if let [Argument::Rows(pairs)] = &arguments[..]
            && *kind == ALL_PAIRS_TABLE
            && !pairs.iter().all(|pair| pairs.contains(&vec![pair[1], pair[0]]))
        {
            return Err("its table must be symmetric".to_owned());
        }
        let is_break = |word: &str| word.is_empty() || word.starts_with('_');
        for run in words.chunk_by(|a, b| !is_break(a) && !is_break(b)) {
            if let Some(text) = run[0].strip_prefix('_') {
                own_name = Argument::name(&percent_decode_str(text).decode_utf8_lossy());
            } else if !is_break(run[0]) {
                let arguments = [&arguments[..], &[Argument::Text(own_name.clone())]].concat();
                list.push(Rule::new(kind, self.cells(run)?, arguments, self.shape)?)?;
            }
        }
        if list.rules.is_empty() { Err("it names no cells".to_owned()) } else { Ok(list.rules) }
    }
}
