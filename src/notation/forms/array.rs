//! What a literal means as a position: an array of cells or of rows, or an object that holds one.

use alloc::vec::Vec;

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
        [node @ Node { value: Value::Object(_), source }] => {
            node.with_fields(|named| object(named, source, parser))?
        }
        // Several arrays are rows, as a loop that prints each one leaves them.
        nodes => list(nodes, parser)?,
    };
    Ok(setup.with_side(side)?)
}

fn items<'a>(node: &'a Node) -> Result<&'a [Node<'a>], Fault> {
    match &node.value {
        Value::List(items) => Ok(items),
        _ => Err(Cause::Says("expected an array").at(node.source)),
    }
}

fn texts<'a>(nodes: &'a [Node]) -> Result<Vec<&'a str>, Fault> {
    let text = |node: &'a Node| match &node.value {
        Value::Text(text) => Ok(&**text),
        _ => Err(Cause::Says("expected a single value, not an array or object").at(node.source)),
    };
    nodes.iter().map(text).collect()
}

fn list(nodes: &[Node], parser: &Parser) -> Result<Setup, Fault> {
    match nodes {
        [Node { value: Value::Text(text), .. }] => grid::read(text, parser),
        [only] => list(items(only)?, parser),
        [Node { value: Value::List(_), .. }, ..] => {
            let rows = nodes.iter().map(|row| texts(items(row)?));
            cells::read(rows.collect::<Result<Vec<_>, _>>()?, parser)
        }
        _ => match texts(nodes)? {
            texts if row::are_rows(&texts) => rows::read(&texts, parser),
            texts => cells::read([texts], parser),
        },
    }
}

fn object(named: Named, source: &str, parser: &Parser) -> Result<Setup, Fault> {
    let layout = Layout::find(named, Source::Object, &Chosen::default(), parser);
    match layout.has_position() {
        true => layout.read(named.values, parser),
        false => Err(Cause::Says("expected a \"board\" or \"position\" key").at(source)),
    }
}
