//! Options, declared once for every front end.
//!
//! A job declares its options as one struct in [`options!`](crate::options!), with their help and defaults.
//! A front end only gathers [`Settings`], which are names with texts. So all front ends share the names, the
//! defaults, the bounds and the messages.

mod declaration;
mod settings;
mod shared;
mod values;

use unica_model::Refusal;

pub use self::declaration::{Arity, Choice, Declaration};
pub use self::settings::Settings;
pub use self::shared::{Common, OneEngine, Reading, RecipeOption, Seed, Tuning};
pub(crate) use self::values::chosen_by_name;
pub use self::values::{Value, parse};

/// One option, or a struct of them.
pub trait Options: Sized {
    /// Adds the declarations to `all`. `own` is what the enclosing struct says about this field.
    fn declare(own: Declaration, all: &mut Vec<Declaration>);

    /// Reads the field that `own` declares.
    fn read(own: &Declaration, settings: &Settings) -> Result<Self, Refusal>;

    fn declarations() -> Vec<Declaration> {
        let mut all = Vec::new();
        Self::declare(Declaration::new("", ""), &mut all);
        all
    }

    /// The options as they are if none is given. No option may be required.
    fn defaults() -> Self {
        Settings::default().read().expect("the defaults are valid")
    }
}

/// Declares a struct of options.
///
/// A field's name is the option's, and its doc comment is the help. Each entry of `#[option(..)]` calls the
/// method of [`Declaration`] with that name. A `bool` is a flag, an `Option` may be left out, a `Vec` is a
/// list, and another such struct brings its own options. Any other [`Value`] is required unless it has a default.
#[macro_export]
macro_rules! options {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident {$(
            $(#[doc = $help:literal])*
            $(#[option($($key:ident $(= $setting:expr)?),*)])?
            $field:ident: $kind:ty,
        )*}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        $visibility struct $name {$(
            $(#[doc = $help])*
            pub $field: $kind,
        )*}

        impl $crate::options::Options for $name {
            fn declare(own: $crate::options::Declaration, all: &mut Vec<$crate::options::Declaration>) {$(
                let field = $crate::options::Declaration::new(stringify!($field), concat!($($help),*));
                <$kind as $crate::options::Options>::declare(field.within(&own)$($(.$key($($setting)?))*)?, all);
            )*}

            fn read(
                _: &$crate::options::Declaration,
                settings: &$crate::options::Settings,
            ) -> Result<$name, unica_model::Refusal> {
                Ok($name {$($field: {
                    let field = $crate::options::Declaration::new(stringify!($field), "");
                    $crate::options::Options::read(&field$($(.$key($($setting)?))*)?, settings)?
                },)*})
            }
        }
    };
}

/// Declares an enum whose variants are chosen by name. Further names after `|` are aliases.
#[macro_export]
macro_rules! choices {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident {$(
            $(#[doc = $help:literal])*
            $variant:ident = $word:literal $(| $alias:literal)*,
        )*}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name {$(
            $(#[doc = $help])*
            $variant,
        )*}

        impl $crate::options::Value for $name {
            fn parse(text: &std::ffi::OsStr) -> Result<$name, unica_model::Refusal> {
                let place = $crate::options::Choice::place(&Self::choices(), "choice", text)?;
                Ok([$($name::$variant),*][place])
            }

            fn choices() -> Vec<$crate::options::Choice> {
                vec![$($crate::options::Choice::new($word, concat!($($help),*)).or(&[$($alias),*])),*]
            }
        }
    };
}

impl Options for () {
    fn declare(_: Declaration, _: &mut Vec<Declaration>) {}

    fn read(_: &Declaration, _: &Settings) -> Result<(), Refusal> {
        Ok(())
    }
}

impl<T: Value> Options for Vec<T> {
    fn declare(own: Declaration, all: &mut Vec<Declaration>) {
        let arity = if own.arity == Arity::Repeated { Arity::Repeated } else { Arity::List };
        all.push(Declaration { arity, ..own.of::<T>() });
    }

    fn read(own: &Declaration, settings: &Settings) -> Result<Vec<T>, Refusal> {
        let texts = own.texts(settings, own.arity != Arity::Repeated);
        texts.iter().map(|text| own.parse(T::parse, text)).collect()
    }
}

impl<T: Value> Options for Option<T> {
    fn declare(own: Declaration, all: &mut Vec<Declaration>) {
        all.push(own.of::<T>());
    }

    fn read(own: &Declaration, settings: &Settings) -> Result<Option<T>, Refusal> {
        match &own.texts(settings, false)[..] {
            [] => Ok(None),
            [text] => own.parse(T::parse, text).map(Some),
            _ => Err(Refusal::Usage(format!("{} takes one value", own.flag()))),
        }
    }
}

impl<T: Value> Options for T {
    fn declare(own: Declaration, all: &mut Vec<Declaration>) {
        all.push(Declaration { is_required: own.default.is_none() && !own.is_drawn, ..own.of::<T>() });
    }

    fn read(own: &Declaration, settings: &Settings) -> Result<T, Refusal> {
        Option::read(own, settings)?.ok_or_else(|| Refusal::Usage(format!("{} is needed", own.flag())))
    }
}

impl Options for bool {
    fn declare(own: Declaration, all: &mut Vec<Declaration>) {
        all.push(Declaration { arity: Arity::Flag, ..own });
    }

    fn read(own: &Declaration, settings: &Settings) -> Result<bool, Refusal> {
        match settings.get(own.name).last().map(|text| text.to_string_lossy()).as_deref() {
            None | Some("false") => Ok(false),
            Some("true") => Ok(true),
            Some(other) => Err(Refusal::bad_value(own.name, other, "give true or false")),
        }
    }
}

#[cfg(test)]
mod tests;
