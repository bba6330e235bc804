use serde_json::json;

use super::*;

crate::choices! {
    enum Colour {
        Red = "red" | "crimson",
        Blue = "blue",
    }
}

crate::options! {
    struct Inner {
        #[option(conflicts = &["size"])]
        is_large: bool,
        #[option(incidental, arity = Arity::Repeated)]
        notes: Vec<String>,
    }
}

crate::options! {
    struct Outer {
        #[option(default = 3)]
        size: u32,
        #[option(default = "red,blue")]
        colours: Vec<Colour>,
        #[option(heading = "More")]
        inner: Inner,
    }
}

fn read(json: serde_json::Value) -> Result<Outer, Refusal> {
    let settings: Settings = serde_json::from_value(json).unwrap();
    settings.check(&Outer::declarations()).and_then(|()| settings.read())
}

#[test]
fn options_come_from_texts_numbers_and_lists_or_else_from_the_defaults() {
    let Outer { size, colours, inner } = Outer::defaults();
    assert_eq!((size, colours, inner.is_large), (3, vec![Colour::Red, Colour::Blue], false));
    let given =
        read(json!({"size": 7, "colours": "blue,crimson", "notes": ["a,b"], "is-large": false})).unwrap();
    assert_eq!(
        (given.size, given.colours, given.inner.notes),
        (7, vec![Colour::Blue, Colour::Red], vec!["a,b".into()])
    );
    assert_eq!(
        Vec::from_iter(Outer::declarations().iter().map(|it| it.heading)),
        [None, None, Some("More"), Some("More")]
    );
}

#[test]
fn each_mistake_has_its_kind_and_names_the_option() {
    assert!(matches!(read(json!({"sise": 1})), Err(Refusal::UnknownName { noun: "option", .. })));
    assert!(matches!(read(json!({"colours": "green"})), Err(Refusal::UnknownName { .. })));
    assert!(matches!(read(json!({"size": -1})), Err(Refusal::BadValue { option: "size", .. })));
    assert!(matches!(read(json!({"is_large": 1})), Err(Refusal::BadValue { option: "is_large", .. })));
    assert_eq!(read(json!({"size": [1, 2]})).unwrap_err(), Refusal::usage("--size takes one value"));
    let conflict = read(json!({"size": 1, "is_large": true})).unwrap_err();
    assert_eq!(conflict, Refusal::usage("--is-large cannot be used with --size"));
}

#[test]
fn a_default_means_the_same_whether_it_is_typed_or_not() {
    let typed = Settings::default().with("size", 3).with("notes", "x").completed(&Outer::declarations());
    assert_eq!(typed.words(), ["colours=red,blue", "size=3"]);
    assert_eq!(Settings::default().completed(&Outer::declarations()).words(), typed.words());
}
