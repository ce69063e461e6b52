//! The functions and parameters of a hand-written source, from clang's JSON dump of its AST.
//!
//! They allow large deletions that C-Vise would take long to find. Each result is tested like any other candidate.

use std::collections::HashSet;
use std::io::{self, BufReader, Read};
use std::ops::Range;
use std::thread;

use itertools::Itertools;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{DEFAULT_TIME_LIMIT, Unit, clang, compile};

/// The parser recurses once for each level of an expression, and a sum of n terms has n levels.
const PARSER_STACK_BYTES: usize = 256 << 20;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Node {
    kind: String,
    name: String,
    range: SourceRange,
    #[serde(alias = "isUsed")]
    is_referenced: bool,
    referenced_decl: Option<Box<Node>>,
    /// clang lists the children of a partial array initialiser under another key.
    #[serde(alias = "array_filler")]
    inner: Vec<Node>,
}

#[derive(Default, Deserialize)]
struct SourceRange {
    begin: Token,
    end: Token,
}

/// A token's location. clang omits a repeated file or line, but never these fields.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Token {
    offset: Option<usize>,
    tok_len: usize,
    included_from: Option<IgnoredAny>,
    /// A token from a macro has no offset. It has the location of the macro's name in the invocation.
    expansion_loc: Option<Box<Token>>,
}

impl Node {
    /// The node's bytes in the main file, unless the node is in a header or ends inside a macro.
    fn extent(&self) -> Option<Range<usize>> {
        let SourceRange { begin, end } = &self.range;
        let offset = |token: &Token| token.offset.filter(|_| token.included_from.is_none());
        Some(offset(begin.expansion_loc.as_deref().unwrap_or(begin))?..offset(end)? + end.tok_len)
    }

    fn collect_callees(&self, callees: &mut Vec<String>) {
        let function = self.referenced_decl.iter().filter(|decl| decl.kind == "FunctionDecl");
        callees.extend(function.map(|decl| decl.name.clone()));
        self.inner.iter().for_each(|child| child.collect_callees(callees));
    }
}

/// A declaration at file scope.
struct Declaration {
    name: String,
    extent: Option<Range<usize>>,
    is_function_definition: bool,
    is_kernel: bool,
    parameters: Vec<Parameter>,
    callees: Vec<String>,
}

struct Parameter {
    extent: Option<Range<usize>>,
    is_referenced: bool,
}

impl From<Node> for Declaration {
    fn from(node: Node) -> Declaration {
        let children = |kind| node.inner.iter().filter(move |child| child.kind == kind);
        let has = |kind| children(kind).next().is_some();
        let parameter = |node: &Node| Parameter { extent: node.extent(), is_referenced: node.is_referenced };
        let mut callees = Vec::new();
        node.collect_callees(&mut callees);
        Declaration {
            extent: node.extent(),
            is_function_definition: node.kind == "FunctionDecl" && has("CompoundStmt"),
            // Newer versions of clang use the second name.
            is_kernel: has("OpenCLKernelAttr") || has("DeviceKernelAttr"),
            parameters: children("ParmVarDecl").map(parameter).collect(),
            callees,
            name: node.name,
        }
    }
}

fn parse(dump: impl Read) -> Option<Vec<Declaration>> {
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(dump));
    json.disable_recursion_limit();
    Some(Node::deserialize(&mut json).ok()?.inner.into_iter().map(Declaration::from).collect())
}

pub struct Outline {
    source: Vec<u8>,
    declarations: Vec<Declaration>,
}

impl Outline {
    pub fn of(unit: &Unit) -> Option<Outline> {
        let args = ["-target", "spir", "-fsyntax-only", "-w", "-ferror-limit=0", "-Xclang", "-ast-dump=json"];
        // The dump can be thousands of times the size of the source, so it is parsed as it arrives.
        let (clang, (reader, writer)) = (clang()?, io::pipe().ok()?);
        let parser = thread::Builder::new().stack_size(PARSER_STACK_BYTES).spawn(|| parse(reader)).ok()?;
        // clang dumps what it could parse even if the source has errors, such as a call of a vendor's function.
        _ = compile(clang, unit, &args, DEFAULT_TIME_LIMIT, writer);
        Some(Outline { source: unit.code.clone(), declarations: parser.join().ok()?? })
    }

    pub(super) fn kernels(&self) -> Vec<String> {
        self.declarations
            .iter()
            .filter(|it| it.is_kernel && it.is_function_definition)
            .map(|it| it.name.clone())
            .collect()
    }

    /// The source without the byte ranges in `cuts`, which are in ascending order.
    fn without(&self, cuts: impl IntoIterator<Item = Range<usize>>) -> Option<Vec<u8>> {
        let bounds = cuts.into_iter().flat_map(|cut| [cut.start, cut.end]);
        let kept = [0].into_iter().chain(bounds).chain([self.source.len()]).tuples();
        Some(kept.map(|(start, end)| self.source.get(start..end)).collect::<Option<Vec<_>>>()?.concat())
    }

    /// The source without parameter `index` of `kernel` and of its prototypes, if that parameter is unused.
    pub fn without_parameter(&self, kernel: &str, index: usize) -> Option<Vec<u8>> {
        let cut = |Declaration { parameters, .. }: &Declaration| {
            let own = parameters.get(index).filter(|it| !it.is_referenced)?.extent.clone()?;
            Some(match (parameters[..index].last(), parameters.get(index + 1)) {
                (_, Some(next)) => own.start..next.extent.as_ref()?.start,
                (Some(previous), None) => previous.extent.as_ref()?.end..own.end,
                (None, None) => own,
            })
        };
        let cuts: Option<Vec<_>> =
            self.declarations.iter().filter(|it| it.is_kernel && it.name == kernel).map(cut).collect();
        self.without(cuts.filter(|cuts| !cuts.is_empty())?)
    }

    fn without_unreachable(&self, kernels: &[&str]) -> Option<Vec<u8>> {
        let (functions, others): (Vec<_>, Vec<_>) = self.declarations.iter().partition(|it| it.is_function_definition);
        // Other declarations are always kept, and a block at file scope may call a function.
        let mut worklist = others.iter().flat_map(|it| &it.callees).map(String::as_str).collect_vec();
        worklist.extend(kernels);
        let mut reached = HashSet::new();
        while let Some(name) = worklist.pop() {
            if reached.insert(name) {
                let overloads = functions.iter().filter(|it| it.name == name);
                worklist.extend(overloads.flat_map(|it| &it.callees).map(String::as_str));
            }
        }
        self.without(functions.iter().filter(|it| !reached.contains(&*it.name)).filter_map(|it| it.extent.clone()))
    }
}

/// The source of the preprocessed `unit`, without the definitions of functions that none of `kernels` reaches.
pub fn without_unused_functions(unit: &Unit, kernels: &[&str]) -> Vec<u8> {
    Outline::of(unit).and_then(|outline| outline.without_unreachable(kernels)).unwrap_or_else(|| unit.code.clone())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks that exactly the parts of `marked` between `«` and `»` are deleted.
    #[track_caller]
    fn assert_deletes(marked: &str, edit: impl Fn(&str) -> String) {
        assert_eq!(edit(&marked.replace(['«', '»'], "")), marked.split(['«', '»']).step_by(2).join(""));
    }

    fn reachable_from_k(source: &str) -> String {
        let options = if source.contains('^') { "-cl-std=CL2.0" } else { "-cl-std=CL1.2" }.into();
        let unit = Unit { code: source.into(), headers: Default::default(), options };
        String::from_utf8(without_unused_functions(&unit, &["k"])).unwrap()
    }

    fn outline(source: &str) -> Outline {
        let mut unit = Unit { code: source.into(), headers: Default::default(), options: "-I .".into() };
        unit.headers.files.insert("k.h".into(), "kernel void k(int a, int b) {}".into());
        Outline::of(&unit).unwrap()
    }

    #[test]
    fn only_unreachable_functions_are_deleted() {
        for marked in [
            "typedef struct { int a; } S; int f(S s) { return s.a; } «int g(void) { return 1; }»
             kernel __attribute__((reqd_work_group_size(1, 1, 1))) void k(global S *s) { s->a = f(*s); }
             «__attribute__((reqd_work_group_size(1, 1, 1))) kernel void o() { g(); }»",
            // Brackets in literals, and a multi-byte character before a cut.
            "kernel void k() { printf(\"é{\"); } «int f() { return '}'; }»",
            "«int n() { return 1; }» kernel void k(int n) { n++; }",
            "«void f() {\n#pragma unroll\nfor (int i = 0; i < 2; i++); }»
             #pragma OPENCL FP_CONTRACT OFF\nkernel void k() {}",
            "int f() { return 1; } kernel void k() { int a[4] = {f()}; }",
            "int f() { return 1; } int (^const b)(void) = ^{ return f(); }; kernel void k() { b(); }",
            "int f() { return 1; } «void g() {}» kernel void k() { int pipe = f(); }",
            "int f() { return 1; } «kernel_exec(1, int) void o() { amd_pack(f()); }»
             kernel void k() { as_uint(f()); }",
        ] {
            assert_deletes(marked, reachable_from_k);
        }
    }

    #[test]
    fn a_call_is_found_deep_in_an_expression() {
        let marked =
            format!("int f() {{ return 1; }} «void g() {{}}» kernel void k() {{ f(){}; }}", " + 1".repeat(300));
        assert_deletes(&marked, reachable_from_k);
    }

    #[test]
    fn an_unused_parameter_is_deleted() {
        for (index, marked) in [
            (0, "kernel void k(«int n») {}"),
            (0, "kernel void k(«const int n, »global int *p) { *p = 1; }"),
            (1, "int f(int n) { return n; } kernel void k(int a /* a, b) */, «int n, »int c) { /* n */ }"),
            (1, "kernel void k(int«, global int *»); kernel void k(int a«, global int p[]») {}"),
            (1, "#define G global\nkernel void k(int a, «G int *p, »G int *q) {}"),
        ] {
            assert_deletes(marked, |it| String::from_utf8(outline(it).without_parameter("k", index).unwrap()).unwrap());
        }
    }

    #[test]
    fn a_parameter_stays_if_it_is_used_or_is_not_spelled_in_the_main_file() {
        for source in [
            "kernel void k(int a, int b) { b++; }",
            "kernel void k(int a, int b) { a = sizeof b; }",
            "#define CAT(x, y) x##y\nkernel void k(int a, int bc) { CAT(b, c)++; }",
            "#define BOTH int a, int b\nkernel void k(BOTH) {}",
            "#include \"k.h\"\n// This file is longer than the header.",
            "kernel void k(int a) {}",
        ] {
            let outline = outline(source);
            assert!(outline.without_parameter("k", 1).is_none(), "{source}");
        }
    }

    #[test]
    fn kernels_are_listed_once_by_their_source_names() {
        let source = "kernel void a(void); void f(void) {} kernel void a(void) {} kernel void b$1(void) {}";
        assert_eq!(outline(source).kernels(), ["a", "b$1"]);
    }
}
