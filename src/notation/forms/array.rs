//! What a literal means as a position: an array of cells or of rows, or an object that holds one.

use alloc::{borrow::Cow, string::String, vec::Vec};

use super::{grid, row, rows};
use crate::notation::{
    Cause, Fault, Parser, Setup, cells,
    literal::{self, Node, Value},
    named::{Chosen, Layout, Named, Source},
};

pub fn read(text: &str, parser: &Parser) -> Result<Setup, Fault> {
    let nodes = literal::parse(text)?;
    let (nodes, side) = match &nodes[..] {
        [board @ .., Node { value: Value::Text(side), source }] => {
            (board, Some(parser.side(side).map_err(|cause| cause.at(source))?))
        }
        nodes => (nodes, None),
    };
    let setup = match nodes {
        [Node { value: Value::Object(entries), source }] => object(entries, source, parser)?,
        // Several arrays are rows, as a loop that prints each one leaves them.
        nodes => list(nodes, parser)?,
    };
    Ok(setup.with_side(side)?)
}

impl Node<'_> {
    fn text(&self) -> Result<&str, Fault> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => {
                Err(Cause::Says("expected a single value, not an array or object").at(self.source))
            }
        }
    }

    fn items(&self) -> Result<&[Self], Fault> {
        match &self.value {
            Value::List(items) => Ok(items),
            _ => Err(Cause::Says("expected an array").at(self.source)),
        }
    }
}

fn texts<'a>(nodes: &'a [Node]) -> Result<Vec<&'a str>, Fault> {
    nodes.iter().map(Node::text).collect()
}

fn list(items: &[Node], parser: &Parser) -> Result<Setup, Fault> {
    match items {
        [Node { value: Value::Text(text), .. }] => grid::read(text, parser),
        [only] => list(only.items()?, parser),
        [Node { value: Value::List(_), .. }, ..] => {
            let rows = items.iter().map(|row| texts(row.items()?));
            cells::read(rows.collect::<Result<Vec<_>, _>>()?, parser)
        }
        _ => match texts(items)? {
            texts if row::are_rows(&texts) => rows::read(&texts, parser),
            texts => cells::read([texts], parser),
        },
    }
}

fn object(entries: &[(Cow<str>, Node)], source: &str, parser: &Parser) -> Result<Setup, Fault> {
    let (names, values): (Vec<_>, Vec<_>) =
        entries.iter().map(|(name, node)| (String::from(&**name), node.field())).unzip();
    let named = Named { names: &names, values: &values };
    let layout = Layout::find(named, Source::Object, &Chosen::default(), parser);
    match layout.has_position() {
        true => layout.read(&values, parser),
        false => Err(Cause::Says("expected a \"board\" or \"position\" key").at(source)),
    }
}
