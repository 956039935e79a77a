//! The names that a file declares, and what is known of each before its body is read.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Resolved;
use crate::base::limits::TYPE_WORDS;
use crate::base::source::{Sources, Span};
use crate::base::spelling;
use crate::language::builtins::Builtin;
use crate::language::diagnostic::{
    Bearer, DeclarationProblem, Diagnostic, NameProblem, Problem, TypeProblem,
};
use crate::language::spec::{
    ConstId, Coordinate, CoordinateKind, FunctionId, FunctionKind, GameId, Item, PeriodPart,
    PrintedTable, SettingId, SymbolId, Type, Valuation, Value,
};
use crate::language::syntax::Lost;
use crate::language::syntax::tree::{self, Declaration, GameBody, Name, Parameter};

/// In the error for a name that is no game.
const MOST_GAMES_NAMED: usize = 8;

/// The spellings of the golden ratio, the only plain name that is built in.
pub const PHI: [&str; 5] = ["phi", "φ", "ϕ", "𝜑", "𝜙"];

/// A name written without brackets.
#[derive(Clone, Copy, Debug)]
pub enum Plain {
    Setting(SettingId),
    Const(ConstId),
    Symbol(SymbolId),
}

/// A name written with brackets.
#[derive(Clone, Copy, Debug)]
pub enum Called {
    Function(FunctionId),
    Game(GameId),
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub kind: FunctionKind,
    pub parameters: Vec<Type>,
}

#[derive(Clone, Debug)]
pub struct GameHeader {
    pub name: String,
    pub coordinates: Vec<Coordinate>,
}

#[derive(Clone, Debug, Default)]
pub struct Names {
    pub plain: HashMap<String, (Plain, Span)>,
    pub called: HashMap<String, (Called, Span)>,
    pub prelude: HashMap<String, FunctionId>,
    /// How many names have been compared with misspelt ones.
    compared: Arc<AtomicUsize>,
    pub symbols: Vec<String>,
    pub conventions: HashMap<SettingId, Vec<SymbolId>>,
    pub functions: Vec<Signature>,
    pub games: Vec<GameHeader>,
    /// The types inferred so far.
    pub types: HashMap<Item, Type>,
    /// Whether recursion has been followed to the end, so that a type still unknown has no values.
    pub types_are_final: bool,
    pub lost: Lost,
}

pub struct DeclaredSetting<'a> {
    pub name: &'a Name,
    /// `None` for a convention.
    pub values: Option<&'a tree::Expr>,
}

/// The declarations of each kind, in the order of their identifiers.
#[derive(Default)]
pub struct Declared<'a> {
    pub settings: Vec<DeclaredSetting<'a>>,
    pub constants: Vec<(&'a Name, &'a tree::Constant)>,
    pub tables: BTreeMap<ConstId, PrintedTable>,
    /// What each `graph6` has read.
    pub graphs: BTreeMap<ConstId, Value>,
    pub functions: Vec<&'a tree::Function>,
    pub games: Vec<&'a tree::Game>,
    pub claims: Vec<&'a tree::Claim>,
}

impl Names {
    /// A declaration whose header is wrong is left out, and its name is lost.
    pub fn declare<'a>(
        prelude: &'a [(Declaration, Span)],
        declarations: &'a [(Declaration, Span)],
        lost: Lost,
        errors: &mut Vec<Diagnostic>,
    ) -> (Self, Declared<'a>) {
        let mut names = Self { lost, ..Self::default() };
        let mut declared = Declared::default();
        for (declaration, _) in prelude {
            if let Declaration::Function(function) = declaration {
                names.prelude.insert(function.name.text.clone(), FunctionId(names.functions.len()));
                names.functions.push(Signature {
                    kind: FunctionKind::Class,
                    parameters: vec![Type::Position],
                });
                declared.functions.push(function);
            }
        }
        let game = |declaration: &'a Declaration| {
            if let Declaration::Game(game) = declaration { Some(game) } else { None }
        };
        let mut games: Vec<_> = declarations.iter().map(|(own, _)| own).filter_map(game).collect();
        games.sort_by_key(|game| &game.name.text);
        for game in games {
            match names.add_game(game) {
                Ok(()) => declared.games.push(game),
                Err(error) => {
                    names.lost.add_game(&game.name.text);
                    errors.push(error);
                }
            }
        }
        let mut claims = HashMap::new();
        for (declaration, _) in declarations {
            errors.extend(names.add(declaration, &mut declared, &mut claims).err());
            if let Declaration::Convention { symbols, .. } = declaration {
                errors.extend(names.add_symbols(SettingId(declared.settings.len() - 1), symbols));
            }
        }
        (names, declared)
    }

    /// Whether an error may come only from a declaration that was lost to another error.
    pub fn is_consequence(&self, error: &Diagnostic, sources: &Sources) -> bool {
        use NameProblem::*;
        match &*error.problem {
            Problem::Name(
                NoSuchValue(_) | NoSuchFunction(_) | NoSuchGame { .. } | NoSuchSymbol { .. },
            ) => self.lost.may_declare(sources.text(error.span)),
            Problem::Name(NoGame { .. } | UnclearGame { .. }) => self.lost.may_declare_game(),
            _ => false,
        }
    }

    pub fn built_in_calls(&self) -> impl Iterator<Item = &str> {
        (self.prelude.keys().map(String::as_str))
            .chain(Valuation::ALL.map(|(name, _)| name))
            .chain(PeriodPart::ALL.map(PeriodPart::name))
            .chain(Builtin::ALL.iter().map(|builtin| builtin.name()))
    }

    pub fn type_of(&self, item: Item) -> Type {
        self.types.get(&item).cloned().unwrap_or(Type::Never)
    }

    /// Gives up after a while, or a file with many names and many errors would take quadratic time.
    pub fn nearest<'a>(&self, name: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
        const MOST_COMPARED: usize = 1_000_000;
        let counted = known.inspect(|_| _ = self.compared.fetch_add(1, Ordering::Relaxed));
        (self.compared.load(Ordering::Relaxed) < MOST_COMPARED)
            .then(|| spelling::nearest(name, counted).map(String::from))?
    }

    pub fn game_named(&self, name: &Name) -> Resolved<GameId> {
        if let Some((Called::Game(id), _)) = self.called.get(&name.text)
            && !self.lost.declares(&name.text)
        {
            return Ok(*id);
        }
        let known = self.games.iter().map(|game| game.name.as_str());
        let problem = NameProblem::NoSuchGame {
            nearest: self.nearest(&name.text, known.clone()),
            games: known.take(MOST_GAMES_NAMED).map(String::from).collect(),
        };
        Err(Diagnostic::new(name.span, problem))
    }

    /// Refuses a list of coordinates that is not as long as the game's.
    pub fn require_arity(&self, game: GameId, given: usize, span: Span) -> Resolved<()> {
        let GameHeader { name, coordinates } = &self.games[game.0];
        if coordinates.len() == given {
            return Ok(());
        }
        let problem = TypeProblem::CoordinateCount {
            game: name.clone(),
            coordinates: coordinates.iter().map(|coordinate| coordinate.name.clone()).collect(),
            given,
        };
        Err(Diagnostic::new(span, problem))
    }

    fn add_game(&mut self, game: &tree::Game) -> Resolved<()> {
        let coordinates = match &game.body {
            GameBody::Octal(_) => {
                vec![Coordinate { name: "n".into(), kind: CoordinateKind::Number, is_set: false }]
            }
            GameBody::Rules { coordinates, .. } => {
                coordinates.iter().map(coordinate).collect::<Resolved<_>>()?
            }
        };
        if coordinates.is_empty() {
            return Err(Diagnostic::new(game.name.span, DeclarationProblem::NoCoordinates));
        }
        self.add_called(&game.name, Called::Game(GameId(self.games.len())))?;
        self.games.push(GameHeader { name: game.name.text.clone(), coordinates });
        Ok(())
    }

    fn add<'a>(
        &mut self,
        declaration: &'a Declaration,
        declared: &mut Declared<'a>,
        claims: &mut HashMap<&'a str, Span>,
    ) -> Resolved<()> {
        let setting = SettingId(declared.settings.len());
        match declaration {
            Declaration::Convention { name, .. } => {
                declared.settings.push(DeclaredSetting { name, values: None });
                self.add_plain(name, Plain::Setting(setting))
            }
            Declaration::Param { name, values } => {
                declared.settings.push(DeclaredSetting { name, values: Some(values) });
                self.add_plain(name, Plain::Setting(setting))
            }
            Declaration::Const { name, value } => {
                declared.constants.push((name, value));
                self.add_plain(name, Plain::Const(ConstId(declared.constants.len() - 1)))
            }
            Declaration::Function(function) => {
                let signature = self
                    .signature(function)
                    .inspect_err(|_| self.lost.add_name(&function.name.text))?;
                self.functions.push(signature);
                declared.functions.push(function);
                self.add_called(
                    &function.name,
                    Called::Function(FunctionId(self.functions.len() - 1)),
                )
            }
            Declaration::Claim(claim) => {
                declared.claims.push(claim);
                let first = claims.insert(&claim.name.text, claim.name.span);
                first.map_or(Ok(()), |first| Err(duplicate(Bearer::Claim, claim.name.span, first)))
            }
            Declaration::Game(_) | Declaration::Import(_) => Ok(()),
        }
    }

    fn add_symbols(&mut self, convention: SettingId, symbols: &[Name]) -> Vec<Diagnostic> {
        let mut seen: HashMap<&str, Span> = HashMap::new();
        let mut members = Vec::new();
        let mut errors = Vec::new();
        for symbol in symbols {
            let member = match seen.insert(&symbol.text, symbol.span) {
                Some(first) => Err(duplicate(Bearer::Symbol, symbol.span, first)),
                None => self.add_symbol(symbol),
            };
            match member {
                Ok(id) => members.push(id),
                Err(error) => errors.push(error),
            }
        }
        self.conventions.insert(convention, members);
        errors
    }

    /// Two conventions may share a symbol.
    fn add_symbol(&mut self, symbol: &Name) -> Resolved<SymbolId> {
        if let Some((Plain::Symbol(id), _)) = self.plain.get(&symbol.text) {
            return Ok(*id);
        }
        let id = SymbolId(self.symbols.len());
        self.symbols.push(symbol.text.clone());
        self.add_plain(symbol, Plain::Symbol(id)).map(|()| id)
    }

    fn add_plain(&mut self, name: &Name, meaning: Plain) -> Resolved<()> {
        let Some((_, first)) = self.plain.insert(name.text.clone(), (meaning, name.span)) else {
            return Ok(());
        };
        // A use could mean either.
        self.lost.add_name(&name.text);
        Err(duplicate(Bearer::Definition, name.span, first))
    }

    fn add_called(&mut self, name: &Name, meaning: Called) -> Resolved<()> {
        let Some((_, other)) = self.called.insert(name.text.clone(), (meaning, name.span)) else {
            return Ok(());
        };
        self.lost.add_name(&name.text);
        // Games are declared before functions, wherever they stand in the file.
        let in_order = other.file != name.span.file || other < name.span;
        let (first, second) = if in_order { (other, name.span) } else { (name.span, other) };
        Err(duplicate(Bearer::Definition, second, first))
    }

    pub fn signature(&self, function: &tree::Function) -> Resolved<Signature> {
        let Some(game_name) = &function.game else {
            let parameters = function.parameters.iter().map(|p| annotated_type(&p.type_words));
            return Ok(Signature {
                kind: FunctionKind::Plain,
                parameters: parameters.collect::<Resolved<_>>()?,
            });
        };
        let game = self.game_named(game_name)?;
        self.require_arity(game, function.parameters.len(), game_name.span)?;
        let coordinates = &self.games[game.0].coordinates;
        for (parameter, declared) in function.parameters.iter().zip(coordinates) {
            if !parameter.type_words.is_empty() && coordinate(parameter)?.kind != declared.kind {
                let problem =
                    DeclarationProblem::OtherCoordinateKind { game: game_name.text.clone() };
                return Err(Diagnostic::new(parameter.name.span, problem));
            }
        }
        let parameters =
            coordinates.iter().map(|coordinate| coordinate.kind.value_type()).collect();
        Ok(Signature { kind: FunctionKind::Value(game), parameters })
    }
}

fn coordinate(parameter: &Parameter) -> Resolved<Coordinate> {
    let words: Vec<_> = parameter.type_words.iter().map(|word| word.text.as_str()).collect();
    let kind = match words.as_slice() {
        [] | ["int"] => CoordinateKind::Number,
        ["list"] => CoordinateKind::List,
        ["bag" | "set"] => CoordinateKind::Bag,
        ["heaps"] => CoordinateKind::Heaps,
        _ => {
            let words = words.into_iter().map(String::from).collect();
            let problem = DeclarationProblem::NoSuchCoordinateKind { words };
            return Err(Diagnostic::new(parameter.type_words[0].span, problem));
        }
    };
    Ok(Coordinate { name: parameter.name.text.clone(), kind, is_set: words == ["set"] })
}

fn annotated_type(words: &[Name]) -> Resolved<Type> {
    let Some((first, rest)) = words.split_first() else { return Ok(Type::Int) };
    let error = |problem: DeclarationProblem| Diagnostic::new(first.span, problem);
    Ok(match (first.text.as_str(), rest) {
        _ if words.len() > TYPE_WORDS => return Err(error(DeclarationProblem::TypeNesting)),
        ("int", []) => Type::Int,
        ("real", []) => Type::Real,
        ("bool", []) => Type::Bool,
        ("position", []) => Type::Position,
        ("list", _) => Type::list(annotated_type(rest)?),
        _ => return Err(error(DeclarationProblem::NoSuchType { has_items: !rest.is_empty() })),
    })
}

fn duplicate(bearer: Bearer, second: Span, first: Span) -> Diagnostic {
    Diagnostic::new(second, NameProblem::DeclaredTwice { bearer, first })
}
