//! Finds the keys by which a plain object makes each type.

use crate::model::{Api, Field, Form, Function, Receiver, Recipe, Ty, Way, camel};

/// Whether JavaScript can give a value of this type, now that the defs with a recipe can be given.
pub fn can_take(api: &Api, ty: &Ty) -> bool {
    match ty {
        Ty::Alien(_) | Ty::Fallible(_) => false,
        Ty::Leaf(leaf) => leaf.taken.is_some(),
        Ty::Named(of) | Ty::Patch { of, .. } => api.defs[*of].recipe.is_some(),
        _ => ty.parts().iter().all(|part| can_take(api, part)),
    }
}

/// Whether it is a step in the description of def `own`.
pub fn is_builder(function: &Function, own: usize) -> bool {
    function.receiver == Receiver::Owned && *function.result.bare() == Ty::Named(own)
}

pub fn is_constructor(function: &Function, own: usize) -> bool {
    function.receiver == Receiver::None && *function.result.bare() == Ty::Named(own)
}

/// Gives every def that can have a recipe one. Recipes need others', so it goes on until none grows.
pub fn find(api: &mut Api) {
    let size = |api: &Api| {
        let each = api.defs.iter().flat_map(|def| &def.recipe);
        each.map(|it| 1 + it.starts.len() + it.amends.iter().map(|it| it.1.len()).sum::<usize>() + it.new.iter().len())
            .sum()
    };
    let mut before = usize::MAX;
    while before != size(api) {
        before = size(api);
        (0..api.defs.len()).for_each(|own| api.defs[own].recipe = recipe_of(api, own));
    }
}

fn recipe_of(api: &Api, own: usize) -> Option<Recipe> {
    let def = Some(&api.defs[own]).filter(|def| !def.borrows && def.is_clone)?;
    let takes = |fields: &[Field]| fields.iter().all(|it| !matches!(it.ty, Ty::Unique(_)) && can_take(api, &it.ty));
    let mut recipe = Recipe::default();
    let fields = match &def.form {
        Form::Record { fields, .. } => &fields[..],
        Form::Class => &[],
        Form::Choice(variants) => {
            let open = variants.iter().filter(|it| !it.is_sealed && takes(&it.fields));
            recipe.starts.extend(open.map(|it| (camel(&it.name), Way::Variant(it.clone()))));
            &[]
        }
    };
    for function in def.functions.iter().filter(|it| takes(&it.parameters)) {
        let (key, way) = (camel(&function.name), Way::Call(function.clone()));
        // A class's method that changes it or gives a changed copy serves as a builder too.
        let (receiver, result) = (function.receiver, function.result.bare());
        let changes = def.is_class()
            && [(Receiver::Unique, &Ty::Unit), (Receiver::Shared, &Ty::Named(own))].contains(&(receiver, result));
        let field = fields.iter().find(|it| it.name == function.name);
        let only_sets = |field: &Field| matches!(&function.parameters[..], [it] if *it.ty.bare() == field.ty);
        if is_constructor(function, own) && key == "new" {
            recipe.new = Some(function.clone());
        } else if is_constructor(function, own) && field.is_none() && recipe.starts.iter().all(|it| it.0 != key) {
            recipe.starts.push((key, way));
        } else if (changes || is_builder(function, own)) && !field.is_some_and(only_sets) {
            recipe.amends.push((key, vec![way]));
        }
    }
    for field in fields.iter().filter(|it| can_take(api, &it.ty)) {
        match recipe.amends.iter_mut().find(|it| it.0 == camel(&field.name)) {
            Some((_, ways)) => ways.push(Way::Field(field.clone())),
            None => recipe.amends.push((camel(&field.name), vec![Way::Field(field.clone())])),
        }
    }
    let is_field =
        |it: &Field| matches!(it.ty.bare(), Ty::Option(_)) || fields.iter().any(|field| field.name == it.name);
    let is_lossy = |new: &Function| !def.is_default && !new.parameters.iter().all(is_field);
    match def.form {
        Form::Record { has_secrets, .. } if recipe.new.as_ref().is_some_and(|new| has_secrets || is_lossy(new)) => {
            recipe.starts.push(("base".into(), Way::Base));
        }
        Form::Record { is_sealed: false, .. } if recipe.new.is_none() && !def.is_default && takes(fields) => {
            recipe.new = Some(literal(&def.rust, fields, own));
        }
        _ => {}
    }
    (def.is_class() || def.is_default || recipe.new.is_some() || !recipe.starts.is_empty()).then_some(recipe)
}

/// A structure's literal, as a constructor.
fn literal(rust: &str, fields: &[Field], own: usize) -> Function {
    let names = fields.iter().map(|it| &it.name[..]).collect::<Vec<_>>().join(", ");
    Function {
        name: "new".into(),
        docs: String::new(),
        rust: format!("(|{names}| {rust} {{ {names} }})"),
        is_constant: false,
        receiver: Receiver::None,
        parameters: fields.to_vec(),
        result: Ty::Named(own),
        number: 0,
    }
}
