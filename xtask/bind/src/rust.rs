//! The Rust side of the bindings, in the terms of `crates/wasm/src/wire`.

use crate::model::{Api, Def, Field, Form, Function, Receiver, Recipe, Ty, Variant, WORLD, Way, camel, counts};
use crate::plan::{can_give, finder};

const HEAD: &str = "
use crate::wire::*;
use heft3d::Simulation;

#[wasm_bindgen::prelude::wasm_bindgen]
pub fn call(path: js_sys::Array) -> std::result::Result<JsValue, JsValue> {
    Ok(Call::run(path, free)?)
}
";

pub fn bindings(api: &Api) -> String {
    let mut text = HEAD.to_owned();
    let mut free: String = api.functions.iter().map(|(_, it)| arm(api, None, it)).collect();
    for (own, def) in api.defs.iter().enumerate() {
        let is_free = |it: &&Function| !def.is_class() || it.receiver == Receiver::None;
        free.extend(def.functions.iter().filter(is_free).map(|it| arm(api, Some(def), it)));
        text.extend((def.is_class() || def.has_base()).then(|| class(api, own)));
        text.extend((!def.is_live()).then(|| give(api, def)));
        text.extend(def.recipe.as_ref().map(|recipe| take(api, def, recipe)));
    }
    text + &format!(
        "fn free(method: u32, call: &mut Call) -> Result<JsValue> {{ match method {{\n{free} _ => Call::unknown() }} }}\n"
    )
}

fn class(api: &Api, own: usize) -> String {
    let def = &api.defs[own];
    let arms = |parity: u32| -> String {
        let methods = def.functions.iter().filter(|it| def.is_class() && it.receiver != Receiver::None);
        methods.filter(|it| it.number % 2 == parity).map(|it| arm(api, Some(def), it)).collect()
    };
    let (Def { rust, name, .. }, reads, changes) = (def, arms(0), arms(1));
    let passing = if own == WORLD { "call.pass_world();" } else { "" };
    let address =
        finder(api, own).map_or("None".into(), |it| format!("Some(({}, self.id().give(Out::default())))", it.number));
    format!(
        "impl Class for {rust} {{
const NAME: &'static str = {name:?};
const NUMBER: u32 = {own};
fn read(&self, method: u32, call: &mut Call) -> Result<JsValue> {{ {passing} match method {{\n{reads} _ => Call::unknown() }} }}
fn change(it: &mut Option<Self>, method: u32, call: &mut Call) -> Result<JsValue> {{ {passing} match method {{\n{changes} _ => Call::unknown() }} }}
fn address(&self) -> Option<(u32, JsValue)> {{ {address} }}
}}\n"
    )
}

/// The statements that read a function's arguments from `v0`, `v1` and so on, the list that passes them, and the statements that
/// must follow the call.
struct Passing {
    before: String,
    list: Vec<String>,
    after: String,
    /// How many closures `before` leaves open.
    loans: usize,
}

/// With `named`, a fault tells which argument it was in. With `careful`, a patch is tried before anything can change.
fn passing(api: &Api, parameters: &[Field], named: bool, careful: bool) -> Passing {
    let mut passing = Passing { before: String::new(), list: Vec::new(), after: String::new(), loans: 0 };
    let mut sources = 0..;
    for (at, Field { name, ty, .. }) in parameters.iter().enumerate() {
        let (it, name, owned) = (format!("a{at}"), camel(name), api.spell(ty));
        if api.is_outlet(ty) {
            passing.before += &format!("let mut {it} = <{owned}>::default(); ");
            passing.list.push(format!("&mut {it}"));
            continue;
        }
        let source = format!("&v{}", sources.next().unwrap_or_default());
        let (before, passed) = match ty {
            Ty::Patch { of, in_place } => {
                passing.after += &format!("{it}.finish({name:?})?; ");
                let specimen = if api.defs[*of].is_default { "default" } else { "specimen" };
                let trial = careful.then(|| format!("{it}.apply(<{owned}>::{specimen}()); {it}.finish({name:?})?;"));
                let closure = match in_place {
                    true => format!("|it: &mut {owned}| *it = {it}.apply(it.clone())"),
                    false => format!("|it: {owned}| {it}.apply(it)"),
                };
                (format!("let {it} = Patch::new({source}); {}", trial.unwrap_or_default()), closure)
            }
            Ty::Shared(_) if api.live(ty).is_some() => {
                passing.loans += 1;
                (format!("Call::borrow({source}, {name:?}, |{it}: &{owned}| {{"), it)
            }
            _ if api.live(ty).is_some() => (
                format!("let {it} = Held::<{owned}>::of({source}).map_err(|it| it.under(&{name:?}))?;"),
                format!("&mut *{it}.get_mut()?"),
            ),
            _ => {
                let read =
                    if named { format!("take_at({source}, &{name:?})?") } else { format!("Take::take({source})?") };
                let spelled = if needs_spelling(ty) { &owned } else { "_" };
                (format!("let mut {it}: {spelled} = {read};"), lend(ty, &it))
            }
        };
        passing.before += &(before + " ");
        passing.list.push(passed);
    }
    passing
}

fn needs_spelling(ty: &Ty) -> bool {
    matches!(ty, Ty::Shared(_) | Ty::Unique(_) | Ty::Convertible(_) | Ty::Stream(_))
        || ty.parts().iter().any(needs_spelling)
}

/// From the owner of an argument to what the function takes.
fn lend(ty: &Ty, it: &str) -> String {
    match (ty, ty.parts().first(), ty.bare().parts().first()) {
        (Ty::Shared(_), _, Some(Ty::Shared(_))) => format!("&{it}.iter().map(|it| &**it).collect::<Vec<_>>()"),
        (Ty::Shared(_), ..) => format!("&{it}"),
        (Ty::Unique(_), ..) => format!("&mut {it}"),
        (Ty::Option(_), Some(Ty::Shared(_)), _) => format!("{it}.as_deref()"),
        (Ty::Stream(_), Some(Ty::Shared(_)), _) => format!("{it}.iter()"),
        _ => it.into(),
    }
}

fn invocation(function: &Function, receiver: Option<String>, list: &[String]) -> String {
    let list = receiver.iter().chain(list).cloned().collect::<Vec<_>>().join(", ");
    let call = if function.is_constant { function.rust.clone() } else { format!("{}({list})", function.rust) };
    if let Ty::Fallible(_) = function.result { call + "?" } else { call }
}

fn arm(api: &Api, def: Option<&Def>, function: &Function) -> String {
    // A plain object has no methods, so it is the first argument of its type's functions.
    let plain = def.filter(|def| !def.is_class() && function.receiver != Receiver::None);
    let (skipped, count) = (plain.iter().len(), api.asked(function).count());
    let sources: String = (0..count).map(|at| format!("let v{at} = call.argument({}); ", at + skipped)).collect();
    let receiver = match (function.receiver, plain) {
        (Receiver::None, _) => None,
        (receiver, Some(def)) => Some(format!(
            "{}<{}>::take(&call.argument(0))?",
            if receiver == Receiver::Shared { "&" } else { "" },
            def.rust
        )),
        (Receiver::Shared, _) => Some("self".into()),
        (Receiver::Unique, _) => Some("Call::present(it.as_mut())?".into()),
        (Receiver::Owned, _) if function.number % 2 == 1 => Some("Call::present(it.take())?".into()),
        (Receiver::Owned, _) => Some("self.clone()".into()),
    };
    let Passing { before, list, after, loans } =
        passing(api, &function.parameters, true, function.receiver == Receiver::Unique);
    let (kept, ty) = match (api.altered(function), &function.result) {
        (Some(at), _) => (format!("let it = a{at};"), function.parameters[at].ty.bare()),
        (None, Ty::Fallible(ty)) => (String::new(), &**ty),
        (None, ty) => (String::new(), ty),
    };
    let (call, answer) =
        (invocation(function, receiver, &list), answer(api, ty, count + skipped, counts(&function.name)));
    // The match keeps what is lent alive for as long as the result may borrow from it.
    format!(
        "{} => {{ {sources}{before}let answer = match {call} {{ it => {{ {after}{kept} {answer} }} }}; answer {} }}\n",
        function.number,
        "})".repeat(loans)
    )
}

/// Hands `it` to JavaScript, or to the rest of the path.
fn answer(api: &Api, ty: &Ty, into: usize, counts: bool) -> String {
    match (ty, api.live(ty)) {
        (Ty::Shared(_), Some(_)) => "call.show(it)".into(),
        (_, Some(def)) if def.borrows => "call.own(&mut Some(it))".into(),
        (_, Some(_)) => "Ok(hold(it))".into(),
        (Ty::Stream(it), _) if api.live(it).is_some() => "call.each(it)".into(),
        (Ty::Stream(_), _) => format!("Ok(call.give(&it.collect::<Vec<_>>(), {into}, {counts}))"),
        _ => format!("Ok(call.give(&it, {into}, {counts}))"),
    }
}

fn given(it: &str, field: &Field) -> String {
    format!("{it}.give(Out {{ into: None, counts: {} }})", counts(&field.name))
}

fn give(api: &Api, def: &Def) -> String {
    let entry = |key: &str, value: String| format!("({:?}, {value}),", camel(key));
    let body = match &def.form {
        Form::Class => "hold(self.clone())".into(),
        Form::Record { fields, .. } => {
            let fields = fields.iter().filter(|it| can_give(api, &it.ty));
            let entries = fields.map(|it| entry(&it.name, given(&format!("self.{}", it.name), it)));
            let base = def.has_base().then(|| entry("base", "hold(self.clone())".into()));
            format!("object(&[{}])", entries.chain(base).collect::<String>())
        }
        Form::Choice(variants) => {
            let arm = |variant: &Variant| {
                let fields = &variant.fields
                    [..if variant.fields.iter().all(|it| can_give(api, &it.ty)) { variant.fields.len() } else { 0 }];
                let pattern: String = fields.iter().map(|it| format!("{0}: f{0}, ", it.name)).collect();
                let values = fields.iter().map(|it| (it, given(&format!("f{}", it.name), it)));
                let value = match (variant.is_tuple, fields.len()) {
                    (_, 0) => {
                        return format!("Self::{} {{ .. }} => {:?}.into(),\n", variant.name, camel(&variant.name));
                    }
                    (true, 1) => values.map(|it| it.1).collect(),
                    (true, _) => {
                        format!("js_sys::Array::of(&[{}]).into()", values.map(|it| it.1 + ", ").collect::<String>())
                    }
                    (false, _) => {
                        format!("object(&[{}])", values.map(|(it, value)| entry(&it.name, value)).collect::<String>())
                    }
                };
                format!("Self::{} {{ {pattern}.. }} => object(&[{}]),\n", variant.name, entry(&variant.name, value))
            };
            format!("match self {{\n{} _ => JsValue::UNDEFINED }}", variants.iter().map(arm).collect::<String>())
        }
    };
    format!("impl Give for {} {{ fn give(&self, _: Out<'_>) -> JsValue {{ {body} }} }}\n", def.rust)
}

/// The statement that splits `value` into `v0`, `v1` and so on.
fn split(fields: &[Field], is_named: bool) -> String {
    match fields {
        [] => "flag(value)?; ".into(),
        [_] if !is_named => "let v0 = value.clone(); ".into(),
        _ => {
            let (sources, names): (String, Vec<_>) =
                fields.iter().enumerate().map(|(at, it)| (format!("v{at}, "), camel(&it.name))).unzip();
            format!("let [{sources}] = arguments(value, {names:?})?; ")
        }
    }
}

/// A block that makes a value, or changes `it`, by `value`.
fn way(api: &Api, way: &Way) -> String {
    match way {
        Way::Base => "{ let base = Held::<Self>::of(value)?.get()?.clone(); Ok(base) }".into(),
        Way::Field(Field { name, .. }) => format!("{{ it.{name} = it.{name}.take_onto(value)?; Ok(it) }}"),
        Way::Variant(Variant { name, fields, is_tuple, .. }) => {
            let Passing { before, list, .. } = passing(api, fields, fields.len() > 1 || !is_tuple, false);
            let members: String =
                fields.iter().zip(list).map(|(field, value)| format!("{}: {value}, ", field.name)).collect();
            format!("{{ {}{before}Ok(Self::{name} {{ {members}}}) }}", split(fields, !is_tuple))
        }
        Way::Call(function) => {
            let Passing { before, list, after, .. } =
                passing(api, &function.parameters, function.parameters.len() > 1, false);
            let call = match function.receiver {
                Receiver::None => format!("let it = ({}).clone();", invocation(function, None, &list)),
                Receiver::Unique => format!("{};", invocation(function, Some("&mut it".into()), &list)),
                Receiver::Shared => format!("let it = {};", invocation(function, Some("&it".into()), &list)),
                Receiver::Owned => format!("let it = {};", invocation(function, Some("it".into()), &list)),
            };
            format!("{{ {}{before}{call} {after}Ok(it) }}", split(&function.parameters, false))
        }
    }
}

fn fresh(api: &Api, def: &Def, recipe: &Recipe) -> String {
    let otherwise = if def.is_default { "Some(Ok(Self::default()))" } else { "None" };
    let Some(new) = &recipe.new else { return otherwise.into() };
    let needed: Vec<_> =
        new.parameters.iter().filter(|it| !matches!(it.ty.bare(), Ty::Option(_))).map(|it| camel(&it.name)).collect();
    let applies = if def.is_default || !recipe.starts.is_empty() && !def.has_base() {
        format!("entries.has(&{needed:?})")
    } else {
        "true".into()
    };
    let sources: String = new
        .parameters
        .iter()
        .enumerate()
        .map(|(at, it)| format!("let v{at} = entries.remove({:?}); ", camel(&it.name)))
        .collect();
    let Passing { before, list, .. } = passing(api, &new.parameters, true, false);
    format!(
        "if {applies} {{ {sources}Some((|| {{ {before}Ok({}) }})()) }} else {{ {otherwise} }}",
        invocation(new, None, &list)
    )
}

fn take(api: &Api, def: &Def, recipe: &Recipe) -> String {
    let starts: String =
        recipe.starts.iter().enumerate().map(|(key, it)| format!("{key} => {}\n", way(api, &it.1))).collect();
    let amend = |(key, (_, ways)): (usize, &(String, Vec<Way>))| match &ways[..] {
        [only] => format!("{key} => {}\n", way(api, only)),
        _ => format!(
            "{key} => either(it, value, [{}]),\n",
            ways.iter().map(|it| format!("|mut it, value| {}, ", way(api, it))).collect::<String>()
        ),
    };
    let (Def { rust, name, .. }, amends, fresh) =
        (def, recipe.amends.iter().enumerate().map(amend).collect::<String>(), fresh(api, def, recipe));
    let start_keys: Vec<_> = recipe.starts.iter().map(|it| &it.0).collect();
    let amend_keys: Vec<_> = recipe.amends.iter().map(|it| &it.0).collect();
    let sole = api.sole(recipe).map(|it| camel(&it.name));
    let reading = match def.form {
        Form::Class => {
            "fn take(value: &JsValue) -> Result<Self> { if is_thing(value) { let it = Held::<Self>::of(value)?.get()?.clone(); Ok(it) } else { cook(None, value) } }"
        }
        Form::Choice(_) => "fn take(value: &JsValue) -> Result<Self> { cook(None, value) }",
        Form::Record { .. } => {
            "fn take(value: &JsValue) -> Result<Self> { cook(None, value) } fn take_onto(self, value: &JsValue) -> Result<Self> { cook(Some(self), value) }"
        }
    };
    format!(
        "impl Take for {rust} {{ {reading} }}
impl Recipe for {rust} {{
const NAME: &'static str = {name:?};
const SOLE: Option<&'static str> = {sole:?};
const STARTS: &'static [&'static str] = &{start_keys:?};
const AMENDS: &'static [&'static str] = &{amend_keys:?};
fn start(key: usize, value: &JsValue) -> Result<Self> {{ match key {{\n{starts} _ => unreachable!() }} }}
fn fresh(entries: &mut Entries) -> Option<Result<Self>> {{ {fresh} }}
fn amend(self, key: usize, value: &JsValue) -> Result<Self> {{ let mut it = self; match key {{\n{amends} _ => unreachable!() }} }}
}}\n"
    )
}
