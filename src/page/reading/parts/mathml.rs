//! Writes presentation MathML as TeX.

use crate::page::snapshot::{NodeId, Snapshot};
use crate::text::tidy;

const MOST_NODES: usize = 5000;

/// The characters that TeX spells as commands. Others stay as they are, which today's typesetters accept.
const COMMANDS: &str = "αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu \
    ξxi πpi ρrho σsigma τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi \
    ΨPsi ΩOmega ×times ÷div ⋅cdot ·cdot ±pm ∓mp ≤le ≥ge ≠ne ≈approx ≡equiv ∼sim ∝propto ∞infty ∂partial ∇nabla ∑sum \
    ∏prod ∫int ∮oint ∈in ∉notin ⊂subset ⊆subseteq ∪cup ∩cap ∅emptyset ∀forall ∃exists ¬neg ∧wedge ∨vee →to ←leftarrow \
    ⇒Rightarrow ⇔Leftrightarrow …ldots ⋯cdots ∘circ ⟨langle ⟩rangle ℏhbar \\backslash {{ }} %% ## && $$ __";
const OPERATORS: &str =
    "sin cos tan cot sec csc sinh cosh tanh arcsin arccos arctan exp log ln lim max min sup inf det dim gcd";
const OVER: [(&str, &[&str]); 7] = [
    ("hat", &["^", "ˆ", "\u{302}"]),
    ("overline", &["¯", "‾", "―", "\u{305}", "\\_"]),
    ("tilde", &["~", "˜", "\u{303}"]),
    ("vec", &["\\to", "\u{20d7}"]),
    ("dot", &["˙", ".", "\u{307}"]),
    ("ddot", &["¨", "\u{308}"]),
    ("overbrace", &["⏞"]),
];
const UNDER: [(&str, &[&str]); 2] = [("underline", &["¯", "‾", "―", "\u{332}", "\\_"]), ("underbrace", &["⏟"])];

pub fn tex(tree: &Snapshot, math: NodeId) -> Option<String> {
    let nodes = Some(math..tree.end(math)).filter(|nodes| nodes.len() <= MOST_NODES)?;
    // Backwards, so that an element's children are written before it is.
    let mut written = vec![String::new(); nodes.len()];
    for node in nodes.rev().filter(|&node| tree.is_element(node)) {
        let children: Vec<String> =
            tree.child_elements(node).map(|child| std::mem::take(&mut written[(child - math) as usize])).collect();
        written[(node - math) as usize] = element(tree, node, &children);
    }
    written.into_iter().next()
}

fn element(tree: &Snapshot, node: NodeId, children: &[String]) -> String {
    let text = || tidy(&tree.source_text(node));
    match (tree.tag(node), children) {
        ("annotation" | "annotation-xml" | "mphantom" | "none" | "mprescripts", _) => String::new(),
        ("mi" | "mo", []) => name(&text(), tree.attr(node, "mathvariant")),
        ("mtext" | "ms", []) if !text().is_empty() => {
            format!("\\text{{{}}}", tree.source_text(node).replace(['\\', '{', '}', '$'], "").replace('%', "\\%"))
        }
        ("mspace" | "mtext", []) => " ".into(),
        (_, []) => symbols(&text()),
        ("semantics" | "maction", [first, ..]) => first.clone(),
        ("mfrac", [above, below]) if tree.attr(node, "linethickness").is_some_and(is_zero) => {
            format!("{{{above} \\atop {below}}}")
        }
        ("mfrac", [above, below]) => format!("\\frac{{{above}}}{{{below}}}"),
        ("msqrt", _) => format!("\\sqrt{{{}}}", row(children)),
        ("mroot", [base, degree]) => format!("\\sqrt[{degree}]{{{base}}}"),
        ("mover", [base, above]) if !takes_limits(base) => stacked(&OVER, "overset", base, above),
        ("munder", [base, below]) if !takes_limits(base) => stacked(&UNDER, "underset", base, below),
        ("msup" | "mover", [base, above]) => format!("{}^{}", nucleus(base), group(above)),
        ("msub" | "munder", [base, below]) => format!("{}_{}", nucleus(base), group(below)),
        ("msubsup" | "munderover", [base, below, above]) => {
            format!("{}_{}^{}", nucleus(base), group(below), group(above))
        }
        ("mmultiscripts", [base, scripts @ ..]) => {
            let before = tree.child_elements(node).skip(1).position(|child| tree.tag(child) == "mprescripts");
            let (after, before) = before.map_or((scripts, &[][..]), |at| (&scripts[..at], &scripts[at + 1..]));
            let lead = if before.is_empty() { "" } else { "{}" };
            format!("{lead}{}{}", row(&[pairs(before), nucleus(base)]), pairs(after))
        }
        ("mfenced", _) => {
            let attribute = |name, default| symbols(tree.attr(node, name).unwrap_or(default));
            let separator = tree.attr(node, "separators").map_or(Some(','), |own| own.trim().chars().next());
            row(&[attribute("open", "("), children.join(&String::from_iter(separator)), attribute("close", ")")])
        }
        ("mtable", _) => format!("\\begin{{matrix}} {} \\end{{matrix}}", children.join(" \\\\ ")),
        ("mtr" | "mlabeledtr", _) => children.join(" & "),
        // Content MathML names its operators by elements, which a row would drop.
        ("apply", [head, arguments @ ..]) => {
            let operator = tree.child_elements(node).next().map_or("", |first| tree.tag(first));
            format!("{}({})", if head.is_empty() { name(operator, None) } else { head.clone() }, arguments.join(", "))
        }
        _ => row(children),
    }
}

fn is_zero(length: &str) -> bool {
    length.trim_end_matches(char::is_alphabetic).parse() == Ok(0.0)
}

fn name(text: &str, variant: Option<&str>) -> String {
    let font = match variant {
        _ if OPERATORS.split(' ').any(|operator| operator == text) => return format!("\\{text}"),
        Some("bold" | "bold-italic") => "mathbf",
        Some("double-struck") => "mathbb",
        Some("script") => "mathcal",
        Some("fraktur") => "mathfrak",
        _ if text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_alphabetic()) => "mathrm",
        _ => return symbols(text),
    };
    format!("\\{font}{{{}}}", symbols(text))
}

fn symbols(text: &str) -> String {
    let symbol = |c: char| match COMMANDS.split(' ').find_map(|entry| entry.strip_prefix(c)) {
        Some(command) => format!("\\{command}"),
        None if c == '−' => "-".into(),
        None => c.into(),
    };
    row(&text.chars().map(symbol).collect::<Vec<_>>())
}

/// Joins pieces, with a space where a command would run into a letter.
fn row(pieces: &[String]) -> String {
    let (mut row, mut in_command) = (String::new(), false);
    for piece in pieces.iter().filter(|piece| !piece.is_empty()) {
        if in_command && piece.starts_with(char::is_alphanumeric) {
            row.push(' ');
        }
        row += piece;
        let stem = piece.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        in_command = stem.len() < piece.len() && stem.ends_with('\\');
    }
    row
}

fn is_command(tex: &str) -> bool {
    tex.strip_prefix('\\').is_some_and(|name| name.chars().all(|c| c.is_ascii_alphabetic()))
}

fn takes_limits(base: &str) -> bool {
    matches!(base, "\\sum" | "\\prod" | "\\int" | "\\oint" | "\\lim" | "\\max" | "\\min" | "\\sup" | "\\inf")
}

fn stacked(accents: &[(&str, &[&str])], otherwise: &str, base: &str, mark: &str) -> String {
    match accents.iter().find(|(_, marks)| marks.contains(&mark)) {
        Some((accent, _)) => format!("\\{accent}{{{base}}}"),
        None => format!("\\{otherwise}{{{mark}}}{{{base}}}"),
    }
}

fn group(tex: &str) -> String {
    if tex.chars().count() == 1 { tex.to_owned() } else { format!("{{{tex}}}") }
}

/// What a script is attached to.
fn nucleus(tex: &str) -> String {
    let is_number = !tex.is_empty() && tex.chars().all(|c| c.is_ascii_digit() || c == '.');
    let is_fenced = tex.starts_with('(') && tex.ends_with(')');
    if is_number || is_fenced || is_command(tex) { tex.to_owned() } else { group(tex) }
}

fn pairs(scripts: &[String]) -> String {
    let marked = scripts.iter().zip(['_', '^'].into_iter().cycle()).filter(|(script, _)| !script.is_empty());
    marked.map(|(script, mark)| format!("{mark}{{{script}}}")).collect()
}
