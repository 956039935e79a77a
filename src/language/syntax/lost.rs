//! What the declarations that could not be read may have declared.
//!
//! The resolver says nothing of a name that may be among these, since the mistake has been reported.

use std::collections::HashSet;

use super::Rule;
use super::tokens::Token;

#[derive(Clone, Debug, Default)]
pub struct Lost {
    /// Names that were surely declared, and that hide a built-in of the same name.
    declared: HashSet<String>,
    /// Every word of a broken passage. With a keyword misspelt, any could be a declared name.
    mentioned: HashSet<String>,
    has_game: bool,
    /// A whole file is missing, or the name of a declaration is.
    could_be_anything: bool,
}

impl Lost {
    pub fn declares(&self, name: &str) -> bool {
        self.declared.contains(name)
    }

    pub fn may_declare(&self, name: &str) -> bool {
        self.could_be_anything || self.declares(name) || self.mentioned.contains(name)
    }

    pub fn may_declare_game(&self) -> bool {
        self.could_be_anything || self.has_game
    }

    pub fn add_name(&mut self, name: &str) {
        self.declared.insert(name.to_owned());
    }

    pub fn add_game(&mut self, name: &str) {
        self.add_name(name);
        self.has_game = true;
    }

    pub fn add_file(&mut self) {
        self.could_be_anything = true;
    }

    pub fn absorb(&mut self, other: Self) {
        self.declared.extend(other.declared);
        self.mentioned.extend(other.mentioned);
        self.has_game |= other.has_game;
        self.could_be_anything |= other.could_be_anything;
    }

    pub(super) fn add_passage(&mut self, tokens: &[Token]) {
        let mut previous = "";
        for token in tokens {
            if token.rule == Rule::word {
                self.mentioned.insert(token.text.to_owned());
                if ["game", "fn", "const", "param", "convention", "value"].contains(&previous) {
                    self.add_name(token.text);
                }
            } else if ["game", "fn", "const", "param", "convention"].contains(&previous) {
                self.could_be_anything = true;
            }
            self.has_game |= matches!(token.text, "game" | "move" | "octal");
            self.could_be_anything |= token.text == "import" || token.text.ends_with(".game\"");
            previous = token.text;
        }
    }
}
