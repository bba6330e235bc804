//! Ways to say that at most one of some literals is true. All but the first add variables.

use varisat::{ExtendFormula, Lit};

/// The methods that divide a group stop at this size.
const SMALL: usize = 4;

/// Adds a clause for each pair that is `wanted`.
pub(super) fn pairwise(formula: &mut impl ExtendFormula, group: &[Lit], wanted: impl Fn(Lit, Lit) -> bool) {
    for (index, &a) in group.iter().enumerate() {
        for &b in group[index + 1..].iter().filter(|&&b| wanted(a, b)) {
            formula.add_clause(&[!a, !b]);
        }
    }
}

/// Sinz's counter: a variable after each member says that one has been true so far.
pub(super) fn sequential(formula: &mut impl ExtendFormula, group: &[Lit]) {
    let mut before: Option<Lit> = None;
    for (index, &member) in group.iter().enumerate() {
        if let Some(before) = before {
            formula.add_clause(&[!before, !member]);
        }
        if index + 1 < group.len() {
            let so_far = formula.new_lit();
            [Some(member), before]
                .into_iter()
                .flatten()
                .for_each(|cause| formula.add_clause(&[!cause, so_far]));
            before = Some(so_far);
        }
    }
}

/// Adds Klieber and Kwon's encoding: each three members have a commander, which is true when one of them is.
pub(super) fn commander(formula: &mut impl ExtendFormula, group: &[Lit]) {
    if group.len() <= SMALL {
        return pairwise(formula, group, |_, _| true);
    }
    let commanders: Vec<Lit> = group.chunks(3).map(|squad| any_of_exclusive(formula, squad)).collect();
    commander(formula, &commanders);
}

/// A new variable that is true when one of `members` is; at most one of them may be.
pub(super) fn any_of_exclusive(formula: &mut impl ExtendFormula, members: &[Lit]) -> Lit {
    let any = formula.new_lit();
    pairwise(formula, members, |_, _| true);
    members.iter().for_each(|&member| formula.add_clause(&[!member, any]));
    formula.add_clause(&[members, &[!any]].concat());
    any
}

/// Adds Chen's encoding: the members stand in a table, of which at most one row and one column are chosen.
pub(super) fn product(formula: &mut impl ExtendFormula, group: &[Lit]) {
    if group.len() <= SMALL {
        return pairwise(formula, group, |_, _| true);
    }
    let width = (group.len() - 1).isqrt() + 1;
    let [rows, columns] =
        [group.len().div_ceil(width), width].map(|count| formula.new_lit_iter(count).collect::<Vec<Lit>>());
    for (index, &member) in group.iter().enumerate() {
        formula.add_clause(&[!member, rows[index / width]]);
        formula.add_clause(&[!member, columns[index % width]]);
    }
    product(formula, &rows);
    product(formula, &columns);
}

/// Adds the encoding of Frisch and others: a true member sets some bits to its own number.
pub(super) fn binary(formula: &mut impl ExtendFormula, group: &[Lit]) {
    for place in 0..group.len().next_power_of_two().ilog2() {
        let bit = formula.new_lit();
        for (index, &member) in group.iter().enumerate() {
            formula.add_clause(&[!member, bit ^ (index >> place & 1 == 0)]);
        }
    }
}

#[cfg(test)]
mod tests {
    use varisat::{CnfFormula, Solver};

    use super::*;

    #[test]
    fn each_method_allows_any_one_member_and_no_two() {
        let methods: [fn(&mut CnfFormula, &[Lit]); 4] = [sequential, commander, product, binary];
        for (method, size) in methods.into_iter().flat_map(|method| (0..=25).map(move |size| (method, size)))
        {
            let (mut formula, mut solver) = (CnfFormula::new(), Solver::new());
            let group: Vec<Lit> = formula.new_lit_iter(size).collect();
            method(&mut formula, &group);
            solver.add_formula(&formula);
            for (a, b) in (0..=size).flat_map(|a| (a..=size).map(move |b| (a, b))) {
                let values: Vec<Lit> =
                    (0..size).map(|index| group[index] ^ (index != a && index != b)).collect();
                solver.assume(&values);
                assert_eq!(solver.solve().unwrap(), a == b || b == size, "{a} and {b} of {size}");
            }
        }
    }
}
