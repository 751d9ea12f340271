//! What a literal means as a position: an array of cells or of rows, or an object that holds one.

use alloc::{string::String, vec::Vec};

use super::{
    choose, drawn,
    literal::{self, Node, Value},
    row,
};
use crate::{
    Side, Size,
    notation::{Cause, Fault, Layout, Parser, setup, symbol::Symbol},
};

/// Keys are compared in lower case, with only their letters.
const BOARD_KEYS: [&str; 6] = ["board", "position", "cells", "squares", "grid", "state"];
const TURN_KEYS: [&str; 15] = [
    "turn",
    "side",
    "player",
    "tomove",
    "toplay",
    "next",
    "mover",
    "sidetomove",
    "playertomove",
    "currentplayer",
    "currentturn",
    "nextplayer",
    "nextturn",
    "activeplayer",
    "whoseturn",
];

/// Also returns the parser with any rules that an object states.
pub fn read(text: &str, parser: &Parser) -> Result<(Parser, Layout), Fault> {
    let nodes = literal::parse(text)?;
    let (nodes, side) = match &nodes[..] {
        [board @ .., last] if last.text().is_ok() => (board, Some(side(last, parser)?)),
        nodes => (nodes, None),
    };
    let (parser, layout) = match nodes {
        [Node { value: Value::Object(entries), source }] => object(entries, source, parser)?,
        // Several arrays are rows, as a loop that prints each one leaves them.
        nodes => (*parser, list(nodes, parser)?),
    };
    Ok((parser, layout.with_side(side)?))
}

impl Node<'_> {
    fn text(&self) -> Result<&str, Fault> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(Cause::Expected("a single value, not an array or object").at(self.source)),
        }
    }

    fn items(&self) -> Result<&[Self], Fault> {
        match &self.value {
            Value::List(items) => Ok(items),
            _ => Err(Cause::Expected("an array").at(self.source)),
        }
    }

    fn number(&self) -> Result<usize, Fault> {
        self.text()?.parse().map_err(|_| Cause::Expected("a whole number").at(self.source))
    }

    fn boolean(&self) -> Result<bool, Fault> {
        let text = self.text()?.to_ascii_lowercase();
        text.parse().map_err(|_| Cause::Expected("true or false").at(self.source))
    }
}

fn texts<'a>(nodes: &'a [Node]) -> Result<Vec<&'a str>, Fault> {
    nodes.iter().map(Node::text).collect()
}

fn board(node: &Node, parser: &Parser) -> Result<Layout, Fault> {
    match &node.value {
        Value::Text(text) => drawn(text, parser),
        _ => list(node.items()?, parser),
    }
}

fn list(items: &[Node], parser: &Parser) -> Result<Layout, Fault> {
    match items {
        [only] => board(only, parser),
        [Node { value: Value::List(_), .. }, ..] => {
            let rows = items.iter().map(|row| texts(row.items()?));
            setup::layout(rows.collect::<Result<Vec<_>, _>>()?, parser)
        }
        _ => {
            let texts = texts(items)?;
            if row::are_rows(&texts) {
                choose(row::readings(&texts, parser))
            } else {
                setup::layout([texts], parser)
            }
        }
    }
}

fn side(node: &Node, parser: &Parser) -> Result<Side, Fault> {
    parser.side(node.text()?).map_err(|cause| cause.at(node.source))
}

fn object(
    entries: &[(impl AsRef<str>, Node)],
    source: &str,
    parser: &Parser,
) -> Result<(Parser, Layout), Fault> {
    let mut parser = *parser;
    let (mut boards, mut width, mut height) = (Vec::new(), None, None);
    for (key, node) in entries {
        let letters = key.as_ref().chars().filter(char::is_ascii_alphabetic);
        let key: String = letters.map(|c| c.to_ascii_lowercase()).collect();
        let turn = |parser: &mut Parser, side: Side| {
            state(&mut parser.turn, side, "the side to move", node)
        };
        match key.as_str() {
            _ if node.text().is_ok_and(|text| Symbol::read(text) == Some(Symbol::Null)) => {}
            key if BOARD_KEYS.contains(&key) => {
                boards.push((BOARD_KEYS.iter().position(|&k| k == key), node))
            }
            key if TURN_KEYS.contains(&key) => {
                let side = side(node, &parser)?;
                turn(&mut parser, side)?;
            }
            "xisnext" | "isxnext" => {
                turn(&mut parser, if node.boolean()? { Side::X } else { Side::O })?
            }
            "k" => state(&mut parser.k, node.number()?, "k", node)?,
            "misere" if parser.misere && !node.boolean()? => {
                return Err(Cause::Contradiction("misère").at(node.source));
            }
            "misere" => parser.misere = node.boolean()?,
            "width" => width = Some(node.number()?),
            "height" => height = Some(node.number()?),
            _ => {}
        }
    }
    if let Some((width, height)) = width.zip(height) {
        let size = Size::new(width, height).map_err(Cause::Rules)?;
        if *parser.size.get_or_insert(size) != size {
            return Err(Cause::Contradiction("the size").at(source));
        }
    }
    // Beside a `board`, a `state` or `position` is something else.
    boards.sort_by_key(|&(preference, _)| preference);
    match boards[..] {
        [] => Err(Cause::Expected("a \"board\" or \"position\" key").at(source)),
        [(one, _), (other, node), ..] if one == other => {
            Err(Cause::Expected("one board").at(node.source))
        }
        [(_, node), ..] => Ok((parser, board(node, &parser)?)),
    }
}

/// Sets a setting that a flag or another key may have set already.
fn state<T: Copy + PartialEq>(
    setting: &mut Option<T>,
    value: T,
    name: &'static str,
    node: &Node,
) -> Result<(), Fault> {
    if *setting.get_or_insert(value) == value {
        Ok(())
    } else {
        Err(Cause::Contradiction(name).at(node.source))
    }
}
