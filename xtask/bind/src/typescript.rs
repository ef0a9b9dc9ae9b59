//! The TypeScript side of the bindings: a module for each crate. They stand on `crates/wasm/js`.

use crate::index::TOP;
use crate::model::{Api, Def, Field, Form, Function, Receiver, Recipe, Ty, Variant, Way, camel, counts};
use crate::plan::can_give;
use crate::prose::comment;
use std::collections::BTreeMap;

/// Names that Rust's parameters have, and JavaScript's may not.
const RESERVED: [&str; 6] = ["default", "function", "new", "with", "switch", "into"];

pub fn modules(api: &Api) -> BTreeMap<String, String> {
    let mut modules = BTreeMap::<String, String>::new();
    let mut add = |module: &str, text: String| *modules.entry(module.into()).or_default() += &text;
    for id in &api.ids {
        add(&id.module, format!("{}export type {} = $.Id<{1:?}>;\n", comment(&id.docs), id.name));
    }
    for (own, def) in api.defs.iter().enumerate() {
        add(&def.module, definition(api, own));
        def.recipe.iter().for_each(|recipe| add(&def.module, init(api, def, recipe)));
    }
    for (module, it) in &api.functions {
        // A constant cannot be read before the module is loaded, so it is a function.
        add(module, format!("{}export function {}{}\n", comment(&it.docs), camel(&it.name), callable(api, None, it)));
    }

    let names: Vec<String> = modules.keys().cloned().collect();
    let imports: String =
        names.iter().map(|name| format!("import type * as ${name} from \"./{name}.js\";\n")).collect();
    for text in modules.values_mut() {
        *text = format!("import * as $ from \"../runtime.js\";\n{imports}{text}");
    }
    let namespaces =
        names.iter().filter(|name| *name != TOP).map(|name| format!("export * as {name} from \"./{name}.js\";\n"));
    let favourites = api.favourites.iter().flat_map(|(module, name)| favourite(api, module, name));
    modules.insert(
        "api".into(),
        namespaces.chain(favourites).collect::<String>() + &format!("export * from \"./{TOP}.js\";\n"),
    );
    modules
}

fn favourite(api: &Api, module: &str, name: &str) -> Vec<String> {
    let export = |how: &str, name: &str| format!("export {how}{{ {name} }} from \"./{module}.js\";\n");
    let id = api.ids.iter().find(|it| it.module == module && it.name == name).map(|_| export("type ", name));
    let def = api.defs.iter().find(|it| it.module == module && it.name == name);
    let own = def.map(|def| export(if def.is_class() || !def.functions.is_empty() { "" } else { "type " }, name));
    let init = def.filter(|def| def.recipe.is_some()).map(|_| export("type ", &format!("{name}Init")));
    let function =
        api.functions.iter().find(|it| it.0 == module && it.1.name == name).map(|_| export("", &camel(name)));
    [id, own, init, function].into_iter().flatten().collect()
}

fn typed_array(number: &str) -> &'static str {
    match number {
        "f64" => "Float64Array",
        "f32" => "Float32Array",
        "u8" => "Uint8Array",
        "u32" => "Uint32Array",
        _ => "Int32Array",
    }
}

/// The type of what JavaScript gets.
fn given(api: &Api, ty: &Ty, counts: bool) -> String {
    let of = |ty: &Ty| given(api, ty, counts);
    match ty.bare() {
        Ty::Primitive(name) if name == "bool" => "boolean".into(),
        Ty::Primitive(name) if name == "u64" && !counts => "bigint".into(),
        Ty::Primitive(_) => "number".into(),
        Ty::Text => "string".into(),
        Ty::Leaf(leaf) => leaf.given.into(),
        Ty::Id(id) => format!("${}.{}", api.ids[*id].module, api.ids[*id].name),
        Ty::Named(of) => format!("${}.{}", api.defs[*of].module, api.defs[*of].name),
        Ty::Option(it) => format!("({} | null)", of(it)),
        Ty::List(it) | Ty::Stream(it) => match it.flat_number() {
            Some(number) => format!("{}<ArrayBuffer>", typed_array(number)),
            None => format!("{}[]", of(it)),
        },
        Ty::Array(it, len @ ..=6) => format!("[{}]", vec![of(it); *len].join(", ")),
        Ty::Array(it, _) => format!("{}[]", of(it)),
        Ty::Tuple(all) => format!("[{}]", all.iter().map(of).collect::<Vec<_>>().join(", ")),
        Ty::Map(it) => format!("Record<string, {}>", of(it)),
        _ => "void".into(),
    }
}

/// The type of what JavaScript may give.
fn taken(api: &Api, ty: &Ty) -> String {
    let of = |ty: &Ty| taken(api, ty);
    match ty.bare() {
        Ty::Primitive(name) if name == "u64" => "$.Bits".into(),
        Ty::Leaf(leaf) => leaf.taken.unwrap_or("never").into(),
        Ty::Named(of) if api.defs[*of].recipe.is_some() => format!("{}Init", given(api, ty, false)),
        Ty::Patch { of, .. } => format!("{}Init", given(api, &Ty::Named(*of), false)),
        Ty::Option(it) => format!("({} | null | undefined)", of(it)),
        Ty::List(it) | Ty::Stream(it) => match (it.bare(), it.bare().flat_number()) {
            (_, Some("u8")) => "$.Bytes".into(),
            (Ty::Primitive(_), Some(_)) => "$.Numbers".into(),
            (_, Some(_)) => format!("(readonly {}[] | $.Numbers)", of(it)),
            (_, None) => format!("(readonly {}[])", of(it)),
        },
        Ty::Array(it, _) => format!("(readonly {}[])", of(it)),
        Ty::Tuple(all) => format!("(readonly [{}])", all.iter().map(of).collect::<Vec<_>>().join(", ")),
        Ty::Map(it) => format!("Readonly<Record<string, {}>>", of(it)),
        _ => given(api, ty, false),
    }
}

fn parameter(field: &Field) -> String {
    let name = camel(&field.name);
    if RESERVED.contains(&&name[..]) || name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("_{name}")
    } else {
        name
    }
}

fn may_be_left_out(api: &Api, ty: &Ty) -> bool {
    match ty.bare() {
        Ty::Option(_) => true,
        Ty::Named(of) => api.defs[*of].is_default && api.defs[*of].recipe.is_some(),
        _ => false,
    }
}

/// A list of parameters, or the labelled elements of a tuple.
fn listed(api: &Api, fields: &[Field]) -> Vec<String> {
    let needed = fields.iter().rposition(|it| !may_be_left_out(api, &it.ty)).map_or(0, |last| last + 1);
    let each = |(at, it): (usize, &Field)| {
        format!("{}{}: {}", parameter(it), if at < needed { "" } else { "?" }, taken(api, &it.ty))
    };
    fields.iter().enumerate().map(each).collect()
}

/// Its parameters, and the names that pass them on.
fn signature(api: &Api, own: Option<usize>, function: &Function) -> (Vec<String>, Vec<String>) {
    let plain = own.filter(|&own| !api.defs[own].is_class() && function.receiver != Receiver::None);
    let receiver = plain.map(|own| Field { name: "it".into(), docs: String::new(), ty: Ty::Named(own) });
    let fields: Vec<_> = receiver.into_iter().chain(api.asked(function).cloned()).collect();
    (listed(api, &fields), fields.iter().map(parameter).collect())
}

/// All of a function that comes after its name.
fn callable(api: &Api, own: Option<usize>, function: &Function) -> String {
    let ((mut parameters, mut names), answer) = (signature(api, own, function), api.answer(function));
    let (mut generics, mut result) = (String::new(), given(api, answer, counts(&function.name)));
    if let Ty::List(item) | Ty::Stream(item) = answer
        && let Some(number) = item.flat_number().filter(|_| !function.is_constant)
    {
        let others = if number == "f64" { " | Float32Array" } else { "" };
        generics = format!("<Into extends {}{others} = {result}>", typed_array(number));
        result = "Into".into();
        parameters.push("into?: Into".into());
        names.push("into".into());
    }
    let is_method = function.receiver != Receiver::None && own.is_some_and(|own| api.defs[own].is_class());
    let call =
        format!("$.send({}, {}, [{}])", if is_method { "this" } else { "null" }, function.number, names.join(", "));
    format!("{generics}({}): {result} {{ return {call} as {result}; }}", parameters.join(", "))
}

fn definition(api: &Api, own: usize) -> String {
    let def @ Def { name, .. } = &api.defs[own];
    let member = |field: &Field| {
        format!("{}{}: {};\n", comment(&field.docs), camel(&field.name), given(api, &field.ty, counts(&field.name)))
    };
    let head = comment(&def.docs);
    let declaration = match &def.form {
        Form::Class => return format!("{head}{}", class(api, own)),
        Form::Record { fields, .. } => {
            let base =
                def.has_base().then_some("/** What it was made of, with what no other key shows. */\nbase: $.Owner;\n");
            let members: String = fields.iter().filter(|it| can_give(api, &it.ty)).map(member).collect();
            format!("export interface {name} {{\n{members}{}}}\n", base.unwrap_or_default())
        }
        Form::Choice(variants) => {
            let case = |Variant { name, docs, fields, is_tuple, .. }: &Variant| {
                let payload = match (&fields[..], is_tuple) {
                    _ if fields.is_empty() || !fields.iter().all(|it| can_give(api, &it.ty)) => {
                        return format!("\n| {:?}", camel(name));
                    }
                    ([only], true) => given(api, &only.ty, false),
                    (_, true) => given(api, &Ty::Tuple(fields.iter().map(|it| it.ty.clone()).collect()), false),
                    (_, false) => format!("{{\n{}}}", fields.iter().map(member).collect::<String>()),
                };
                format!("\n| {{\n{}{}: {payload} }}", comment(docs), camel(name))
            };
            format!("export type {name} = {};\n", variants.iter().map(case).collect::<String>())
        }
    };
    let functions: String = def
        .functions
        .iter()
        .map(|it| format!("{}{}{},\n", comment(&it.docs), accessor(it), callable(api, Some(own), it)))
        .collect();
    let namespace =
        if functions.is_empty() { String::new() } else { format!("{head}export const {name} = {{\n{functions}}};\n") };
    format!("{head}{declaration}{namespace}")
}

fn accessor(function: &Function) -> String {
    if function.is_constant { format!("get {}", function.name) } else { camel(&function.name) }
}

fn class(api: &Api, own: usize) -> String {
    let Def { name, borrows, functions, .. } = &api.defs[own];
    let method = |it: &Function| match (&it.name[..], it.receiver) {
        ("new", Receiver::None) => {
            let (parameters, names) = signature(api, Some(own), it);
            format!(
                "constructor({}) {{ super($.send(null, {}, [{}])); }}",
                parameters.join(", "),
                it.number,
                names.join(", ")
            )
        }
        (_, Receiver::None) => format!("static {}{}", accessor(it), callable(api, Some(own), it)),
        _ => format!("{}{}", camel(&it.name), callable(api, Some(own), it)),
    };
    let methods: String = functions.iter().map(|it| format!("{}{}\n", comment(&it.docs), method(it))).collect();
    let sealed =
        if functions.iter().any(|it| it.name == "new") { "" } else { "private constructor() { super(null); }\n" };
    let parent = if *borrows { "Thing" } else { "Owner" };
    format!(
        "export class {name} extends $.{parent} {{\ndeclare private readonly is{name}: never;\n{sealed}{methods}}}\n$.register({own}, {name}.prototype);\n"
    )
}

/// What a key takes.
fn payload(api: &Api, way: &Way) -> String {
    let (fields, is_named, is_positional) = match way {
        Way::Base => return "$.Owner".into(),
        Way::Field(field) => return taken(api, &field.ty),
        Way::Variant(it) => (&it.fields, !it.is_tuple, it.is_tuple || it.fields.len() > 1),
        Way::Call(it) => (&it.parameters, it.parameters.len() > 1, true),
    };
    let member = |it: &Field| {
        format!(
            "{}{}{}: {};\n",
            comment(&it.docs),
            camel(&it.name),
            if may_be_left_out(api, &it.ty) { "?" } else { "" },
            taken(api, &it.ty)
        )
    };
    let named = is_named.then(|| format!("{{\n{}}}", fields.iter().map(member).collect::<String>()));
    let positional = is_positional.then(|| match &fields[..] {
        [] => "true".into(),
        [only] => taken(api, &only.ty),
        _ => format!("readonly [{}]", listed(api, fields).join(", ")),
    });
    named.into_iter().chain(positional).collect::<Vec<_>>().join(" | ")
}

fn docs_of(way: &Way) -> &str {
    match way {
        Way::Variant(it) => &it.docs,
        Way::Call(it) => &it.docs,
        Way::Field(it) => &it.docs,
        Way::Base => "What a description that the engine gave was made of.",
    }
}

/// Every key is optional, since any description may also change one that exists.
fn init(api: &Api, def: &Def, recipe: &Recipe) -> String {
    let mut keys: Vec<(String, Vec<Way>)> =
        recipe.starts.iter().map(|(key, way)| (key.clone(), vec![way.clone()])).collect();
    keys.extend(recipe.amends.iter().cloned());
    for field in recipe.new.iter().flat_map(|new| &new.parameters) {
        match keys.iter_mut().find(|it| it.0 == camel(&field.name)) {
            Some((_, ways)) => ways.push(Way::Field(field.clone())),
            None => keys.push((camel(&field.name), vec![Way::Field(field.clone())])),
        }
    }
    let member = |(key, ways): &(String, Vec<Way>)| {
        let (docs, mut types): (Vec<_>, Vec<_>) = ways.iter().map(|way| (docs_of(way), payload(api, way))).unzip();
        types.dedup();
        format!("{}{key}?: {} | undefined;\n", comment(docs.join("\n\n").trim()), types.join(" | "))
    };
    let object =
        (!keys.is_empty() || def.is_default).then(|| format!("{{\n{}}}", keys.iter().map(member).collect::<String>()));
    let names = recipe.starts.iter().filter(|(_, way)| payload(api, way) == "true").map(|(key, _)| format!("{key:?}"));
    let sole = api.sole(recipe).map(|it| given(api, &it.ty, false));
    let cases: Vec<_> =
        def.is_class().then(|| def.name.clone()).into_iter().chain(sole).chain(names).chain(object).collect();
    format!("{}export type {}Init = {};\n", comment(&def.docs), def.name, cases.join(" | "))
}
