//! Functions that keep some nodes, or move from nodes to others.

use smallvec::SmallVec;

use crate::dsl::eval::Call;
use crate::dsl::signature::{Function, Input, Output, Parameter};
use crate::dsl::value::{Item, List, Type, has_bit};
use crate::page::{NodeId, Sight, alike};

const fn function(
    name: &'static str,
    parameters: &'static [Parameter],
    doc: &'static str,
    example: (&'static str, &'static str),
    run: fn(&Call) -> List,
) -> Function {
    Function { name, input: Input::Of(&[Type::Node]), parameters, output: Output::Input, doc, example, run }
}

const NODES: &[Parameter] = &[Parameter::Nodes];

pub const FUNCTIONS: &[Function] = &[
    function("visible", &[], "Keeps what a person can see.", ("css('li').visible()", "S, M, L"), |call| {
        let document = call.document();
        // A box hidden behind its label is seen through the label.
        let face = |node| {
            Some(node).filter(|&node| document.tree.tag(node) == "input").and_then(|node| document.controls().get(node))
        };
        call.keep_nodes(|node| document.is_visible(face(node).map_or(node, |control| control.face)))
    }),
    function(
        "readable",
        &[],
        "Keeps what a person can see or unfold.",
        ("css('li').readable().count()", "3"),
        |call| call.keep_nodes(|node| call.document().sight(node) != Sight::Hidden),
    ),
    function(
        "ticked",
        &[],
        "Keeps the boxes, radio buttons and switches that are on now.",
        ("controls().ticked().count()", "0"),
        |call| {
            let document = call.document();
            call.keep_nodes(|node| {
                document.controls().get(node).is_some_and(|control| control.state(document).checked == Some(true))
            })
        },
    ),
    function(
        "covered",
        &[],
        "Keeps what is inert, or on a live page lies under a modal dialog or a layer that fills the window.",
        ("controls().covered().count()", "0"),
        |call| call.keep_nodes(|node| call.page().is_covered(node)),
    ),
    function(
        "hinted",
        &[Parameter::Terms],
        "Keeps the elements whose id, classes or name say one of the terms.",
        ("css('p').hinted('price')", "€129.00 €89.00"),
        |call| {
            let terms = call.terms().take_while(|_| !call.input.is_empty());
            let hinted: SmallVec<[_; 4]> = terms.filter_map(|(term, _)| call.page().hinted(term)).collect();
            if hinted.is_empty() {
                return List::Empty;
            }
            call.keep_nodes(|node| hinted.iter().any(|bits| has_bit(bits, node)))
        },
    ),
    function("is", NODES, "Keeps the nodes that are among these.", ("amounts().is('b')", "€89.00"), |call| {
        let others = call.value(0);
        call.keep_nodes(|node| others.has_node(node))
    }),
    function(
        "except",
        NODES,
        "Keeps the nodes that are not among these.",
        ("amounts().except('b')", "€129.00"),
        |call| {
            let others = call.value(0);
            call.keep_nodes(|node| !others.has_node(node))
        },
    ),
    function(
        "within",
        NODES,
        "Keeps the nodes that are one of these or inside one.",
        ("controls().within('nav')", "Coats"),
        |call| {
            let holders = call.value(0);
            if holders.is_empty() { List::Empty } else { call.keep_nodes(holders.cover(call.document().tree)) }
        },
    ),
    function(
        "outside",
        NODES,
        "Keeps the nodes that `within` would drop.",
        ("controls().outside('main')", "Coats"),
        |call| {
            let holders = call.value(0);
            let is_covered = holders.cover(call.document().tree);
            call.keep_nodes(|node| !is_covered(node))
        },
    ),
    function(
        "holding",
        NODES,
        "Keeps the nodes that are one of these or hold one.",
        ("css('p').holding('del')", "€129.00 €89.00"),
        |call| {
            let wanted = call.value(0);
            call.keep_nodes(|node| wanted.has_node_in(call.document().extent(node)))
        },
    ),
    function(
        "under",
        NODES,
        "Keeps the nodes whose middle one of these is drawn over. It needs a live page.",
        ("controls().under('main').count()", "0"),
        |call| {
            let covers = call.value(0);
            let is_under = |node| covers.nodes().any(|cover| lies_over(call, cover, node) == Some(true));
            call.keep_nodes(|node| call.page().spend(covers.sorted_nodes().len()) && is_under(node))
        },
    ),
    function(
        "before",
        NODES,
        "Keeps the nodes that start before the first of these.",
        ("controls().before('h1')", "Coats"),
        |call| {
            let mark = call.value(0).nodes().next();
            call.keep_nodes(|node| mark.is_some_and(|mark| node < mark))
        },
    ),
    function(
        "after",
        NODES,
        "Keeps the nodes that start after the first of these ends.",
        ("blocks().after('form')", "S, M, L"),
        |call| {
            let end = call.value(0).nodes().next().map(|mark| call.document().extent(mark).end);
            call.keep_nodes(|node| end.is_some_and(|end| node >= end))
        },
    ),
    function(
        "until",
        NODES,
        "The start of the list, up to the first node that is one of these or inside one. Without such a node, all of it.",
        ("blocks().after('form').until(css('li').skip(2))", "S, M"),
        |call| {
            let stops = call.value(0);
            let is_covered = stops.cover(call.document().tree);
            call.input.iter().take_while(|item| !item.node().is_some_and(&is_covered)).cloned().collect()
        },
    ),
    function(
        "outermost",
        &[],
        "Drops the nodes that lie inside another of the list.",
        ("css('p.price, b').outermost().tag()", "p"),
        |call| {
            let above = |node| call.document().tree.parent(node).and_then(|parent| closest(call, parent, call.input));
            call.keep_nodes(|node| above(node).is_none())
        },
    ),
    function(
        "innermost",
        &[],
        "Drops the nodes that hold another of the list.",
        ("css('p.price, b').innermost().tag()", "b"),
        |call| call.keep_nodes(|node| !call.input.has_node_in(call.document().tree.descendants(node))),
    ),
    function(
        "closest",
        NODES,
        "The node itself or its nearest ancestor among these.",
        ("css('button').closest('form').attr('action')", "/cart"),
        |call| {
            let holders = call.value(0);
            call.walk(|node| closest(call, node, &holders))
        },
    ),
    function(
        "alike",
        &[Parameter::Value(Type::Number)],
        "Keeps the nodes of which the list has at least so many with the same tags above them.",
        ("css('li, b').alike(2).count()", "4"),
        |call| {
            let least = call.value(0).first().and_then(Item::number).unwrap_or_default();
            let tree = call.document().tree;
            let nodes: Vec<NodeId> =
                call.input.nodes().take_while(|&node| call.page().spend(tree.depth(node))).collect();
            List::of_nodes(alike(tree, &nodes, least as usize))
        },
    ),
    function(
        "widen",
        &[],
        "Grows each node to the largest element that holds no other of the list, as from a price to its card.",
        ("css('b, input').widen().tag()", "p, form"),
        |call| {
            let tree = call.document().tree;
            let holds_one =
                |&above: &NodeId| call.page().spend(1) && call.input.nodes_in(above..tree.end(above)).len() == 1;
            call.walk(|node| tree.ancestors(node).take_while(holds_one).last().or(Some(node)))
        },
    ),
    function("parent", &[], "The parent element.", ("css('li').parent().tag()", "ul"), |call| {
        call.walk(|node| call.document().tree.parent(node))
    }),
    function(
        "ancestors",
        &[],
        "The elements above, nearest first.",
        ("css('h1').ancestors().tag()", "main, body, html"),
        |call| call.walk(|node| call.document().tree.ancestors(node).take_while(|_| call.page().spend(1))),
    ),
    function("children", &[], "The child elements.", ("css('.price').children().tag()", "del, b"), |call| {
        call.walk(|node| call.document().tree.child_elements(node))
    }),
    function("next", &[], "The next sibling element.", ("css('del').next()", "€89.00"), |call| {
        call.walk(|node| call.document().tree.next_element(node))
    }),
    function("previous", &[], "The sibling element before.", ("css('b').previous()", "€129.00"), |call| {
        call.walk(|node| call.document().tree.previous_element(node))
    }),
];

fn lies_over(call: &Call, cover: NodeId, node: NodeId) -> Option<bool> {
    let tree = call.document().tree;
    let (above, below) = (tree.live(cover)?, tree.live(node)?);
    let (outer, inner) = (above.rect?, below.rect?);
    let holds_middle = (outer.x..outer.x + outer.width).contains(&(inner.x + inner.width / 2.0))
        && (outer.y..outer.y + outer.height).contains(&(inner.y + inner.height / 2.0));
    Some(
        holds_middle
            && !above.style.invisible
            && !above.style.untouchable
            && above.layer >= below.layer
            && !tree.contains(cover, node),
    )
}

fn closest(call: &Call, node: NodeId, holders: &List) -> Option<NodeId> {
    let tree = call.document().tree;
    match holders.sorted_nodes() {
        [] => None,
        &[only] => tree.contains(only, node).then_some(only),
        _ => {
            call.page().spend(tree.depth(node) / 16);
            tree.lineage(node).find(|&above| holders.has_node(above))
        }
    }
}
