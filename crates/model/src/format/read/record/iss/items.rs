//! The syntax of ISS text: items, their arguments, and the items that enclose others.

use std::fmt::Display;

use crate::format::read::fault::{Fault, Quoted};

const DEEPEST_NESTING: usize = 16;
/// These enclose the items up to their `.End`.
const ENCLOSING: [&str; 3] = ["Or", "And", "Replicate"];

#[derive(Clone)]
pub(super) struct Item<'a> {
    /// The name is empty for givens and candidates.
    pub name: &'a str,
    pub arguments: Vec<&'a str>,
    pub enclosed: Vec<Item<'a>>,
    /// The item as it was written, and its place in the text.
    text: &'a str,
    pub start: usize,
}

impl Item<'_> {
    pub fn fault(&self, cause: impl Display) -> Fault {
        Fault::Other(format!("the item {}: {cause}", Quoted::from(&*format!(".{}", self.text))))
    }
}

/// Takes a text without white space.
pub(super) fn parse(text: &str) -> Result<Vec<Item<'_>>, Fault> {
    let (mut items, mut open): (Vec<Item>, Vec<Item>) = Default::default();
    for own in text.split('.').filter(|own| !own.is_empty()) {
        let mut words = own.split('~');
        let (name, start) = (words.next().unwrap_or_default(), own.as_ptr().addr() - text.as_ptr().addr());
        let mut item = Item { name, arguments: words.collect(), enclosed: Vec::new(), text: own, start };
        if ENCLOSING.contains(&name) && open.len() == DEEPEST_NESTING {
            return Err(item.fault(format!("it is nested over {DEEPEST_NESTING} deep")));
        } else if ENCLOSING.contains(&name) {
            open.push(item);
            continue;
        } else if own == "End" {
            item = open.pop().ok_or_else(|| item.fault("nothing is open for it to end"))?;
        }
        open.last_mut().map_or(&mut items, |outer| &mut outer.enclosed).push(item);
    }
    open.last().map_or(Ok(items), |outer| Err(outer.fault("it has no .End")))
}
