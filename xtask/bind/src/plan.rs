//! Decides what crosses, and fails on anything public that does not and is not among the omissions.

use crate::model::{Api, Def, Field, Form, Function, Receiver, Ty, WORLD, Way};
use crate::omissions::Omissions;
use crate::recipes::{self, can_take, is_builder, is_constructor};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::mem;

pub fn plan(mut api: Api, omissions: &Omissions) -> Result<Api> {
    omit(&mut api, omissions);
    recipes::find(&mut api);
    let (mut gaps, mut keys) = (Vec::new(), Vec::new());
    for own in 0..api.defs.len() {
        let (all, def) = (mem::take(&mut api.defs[own].functions), &api.defs[own]);
        let (crossing, stuck): (Vec<_>, _) = all.into_iter().partition(|it| crosses(&api, def, it));
        gaps.extend(stuck.iter().map(|it| label(def, &it.name)));
        // A description's constructors and builders are its keys.
        let (own_keys, by_name): (Vec<_>, _) =
            crossing.into_iter().partition(|it| !def.is_class() && (is_builder(it, own) || is_constructor(it, own)));
        keys.push(own_keys);
        api.defs[own].functions = by_name;
    }
    // What is never an argument has no description, so they are called by name after all.
    let described = arguments(&api);
    for (own, keys) in keys.into_iter().enumerate().filter(|(own, _)| !described.contains(own)) {
        api.defs[own].functions.extend(keys);
    }
    for (module, function) in api.functions.iter().filter(|(_, it)| !can_call(&api, it)) {
        gaps.push(format!("{module}::{}", function.name));
    }
    let wanted = arguments(&api);
    for (own, def) in api.defs.iter().enumerate() {
        gaps.extend(gaps_in(&api, def, wanted.contains(&own), omissions));
    }
    ensure!(
        gaps.is_empty(),
        "these cannot cross to JavaScript; mend them, or list them as omissions:\n{}",
        gaps.join("\n")
    );
    omissions.check_used()?;
    for (own, def) in api.defs.iter_mut().enumerate() {
        def.recipe.take_if(|_| !wanted.contains(&own));
    }
    number(&mut api);
    Ok(api)
}

fn label(def: &Def, member: &str) -> String {
    format!("{}::{}::{member}", def.module, def.name)
}

fn omit(api: &mut Api, omissions: &Omissions) {
    for def in &mut api.defs {
        let is_read_only = omissions.has(&label(def, "&mut"));
        let all =
            mem::take(&mut def.functions).into_iter().filter(|it| !is_read_only || it.receiver == Receiver::Shared);
        def.functions = all.filter(|it| !omissions.has(&label(def, &it.name))).collect();
        def.is_default &= !is_read_only && !omissions.has(&label(def, "default"));
    }
}

fn crosses(api: &Api, def: &Def, function: &Function) -> bool {
    let has_receiver = match function.receiver {
        _ if def.is_class() => true,
        Receiver::None => true,
        // It would change a copy.
        Receiver::Unique => false,
        Receiver::Shared | Receiver::Owned => def.recipe.is_some(),
    };
    has_receiver && can_call(api, function)
}

fn can_call(api: &Api, function: &Function) -> bool {
    let is_lent = |ty: &Ty| matches!(ty, Ty::Shared(_) | Ty::Unique(_)) && api.live(ty).is_some_and(|def| !def.borrows);
    function.parameters.iter().all(|it| is_lent(&it.ty) || can_take(api, &it.ty)) && can_answer(api, &function.result)
}

/// What cannot be copied can be a result, but not a part of one.
fn can_answer(api: &Api, ty: &Ty) -> bool {
    match ty {
        Ty::Fallible(it) => can_answer(api, it),
        Ty::Stream(it) => api.live(it).is_some_and(|def| def.borrows) || can_give(api, it),
        _ => api.live(ty).is_some() || can_give(api, ty),
    }
}

pub fn can_give(api: &Api, ty: &Ty) -> bool {
    match ty {
        Ty::Alien(_) | Ty::Patch { .. } | Ty::Fallible(_) | Ty::Stream(_) => false,
        Ty::Named(of) => !api.defs[*of].is_live(),
        _ => ty.parts().iter().all(|part| can_give(api, part)),
    }
}

/// The defs that a caller may have to give.
fn arguments(api: &Api) -> BTreeSet<usize> {
    let functions = api.defs.iter().flat_map(|def| &def.functions).chain(api.functions.iter().map(|it| &it.1));
    let mut open: Vec<Ty> = functions.flat_map(|it| api.asked(it)).map(|it| it.ty.clone()).collect();
    let is_wanted = |def: &Def| def.is_class() || def.functions.iter().any(|it| it.receiver != Receiver::None);
    open.extend((0..api.defs.len()).filter(|&own| is_wanted(&api.defs[own])).map(Ty::Named));
    let mut found = BTreeSet::new();
    while let Some(ty) = open.pop() {
        open.extend_from_slice(ty.parts());
        let (Ty::Named(of) | Ty::Patch { of, .. }) = ty else { continue };
        let Some(recipe) = api.defs[of].recipe.as_ref().filter(|_| found.insert(of)) else { continue };
        let ways = recipe.starts.iter().map(|it| &it.1).chain(recipe.amends.iter().flat_map(|it| &it.1));
        let fields = ways.flat_map(fields_of).chain(recipe.new.iter().flat_map(|it| &it.parameters));
        open.extend(fields.map(|it| it.ty.clone()));
    }
    found
}

pub fn fields_of(way: &Way) -> &[Field] {
    match way {
        Way::Variant(it) => &it.fields,
        Way::Call(it) => &it.parameters,
        Way::Field(it) => std::slice::from_ref(it),
        Way::Base => &[],
    }
}

/// The fields and variants that cannot be read, or cannot be given though their type is an argument.
fn gaps_in(api: &Api, def: &Def, is_argument: bool, omissions: &Omissions) -> Vec<String> {
    let crosses = |field: &Field| can_give(api, &field.ty) && (!is_argument || can_take(api, &field.ty));
    let is_made = |name: &str| {
        def.recipe.iter().flat_map(|it| &it.starts).any(|(key, _)| *key == crate::model::camel(name)) || !is_argument
    };
    let names: Vec<&String> = match &def.form {
        Form::Record { fields, .. } => fields.iter().filter(|it| !crosses(it)).map(|it| &it.name).collect(),
        Form::Choice(all) => {
            all.iter().filter(|it| !it.fields.iter().all(crosses) || !is_made(&it.name)).map(|it| &it.name).collect()
        }
        Form::Class => Vec::new(),
    };
    names.into_iter().map(|name| label(def, name)).filter(|label| !omissions.has(label)).collect()
}

/// Adds what makes a value from nothing or from a description, and gives every function its number.
fn number(api: &mut Api) {
    for (own, def) in api.defs.iter_mut().enumerate() {
        let maker = |name: &str, docs: &str, rust: String, parameters: Vec<Field>| Function {
            name: name.into(),
            docs: docs.into(),
            rust,
            is_constant: false,
            receiver: Receiver::None,
            parameters,
            result: Ty::Named(own),
            number: 0,
        };
        if def.is_class() && def.is_default && !def.borrows && def.functions.iter().all(|it| it.name != "new") {
            def.functions.push(maker("new", "The default.", format!("{}::default", def.rust), Vec::new()));
        }
        if def.recipe.as_ref().is_some_and(|it| it.new.is_some() || !it.amends.is_empty()) {
            let description = Field { name: "description".into(), docs: String::new(), ty: Ty::Named(own) };
            let docs = "What a description comes to, with its defaults and builders worked out.";
            def.functions.push(maker(
                "from",
                docs,
                format!("std::convert::identity::<{}>", def.rust),
                vec![description],
            ));
        }
    }
    let functions = api.defs.iter_mut().flat_map(|def| {
        let consumes = !def.is_clone;
        def.functions.iter_mut().map(move |it| (it, consumes))
    });
    for (pair, (function, consumes)) in
        (0..).zip(functions.chain(api.functions.iter_mut().map(|it| (&mut it.1, false))))
    {
        let changes = function.receiver == Receiver::Unique || function.receiver == Receiver::Owned && consumes;
        function.number = 2 * pair + u32::from(changes);
    }
}

/// The world's method that finds a view by the id that the view has.
pub fn finder(api: &Api, own: usize) -> Option<&Function> {
    let id = api.defs[own].functions.iter().find(|it| it.name == "id" && api.defs[own].borrows)?;
    let finds = |it: &&Function| {
        *it.result.bare() == Ty::Named(own) && matches!(&it.parameters[..], [it] if it.ty == id.result)
    };
    api.defs[WORLD].functions.iter().find(finds)
}
