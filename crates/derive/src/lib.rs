//! The derive macros of `heft3d-state`, which documents and re-exports them.

use proc_macro_crate::{FoundCrate, crate_name};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use syn::{Data, DeriveInput, Error, Field, Fields, Member, Result, parse_macro_input, parse_quote};

/// Declares a structure whose fields are each saved in their own way.
#[proc_macro_derive(State, attributes(asset, model, history, derived, scratch))]
pub fn state(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    in_scope(expand_state(&parse_macro_input!(input as DeriveInput)))
}

/// Declares a plain value, which is saved whole by cloning it.
#[proc_macro_derive(Record, attributes(asset, model, history, derived))]
pub fn record(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    in_scope(expand_record(&parse_macro_input!(input as DeriveInput)))
}

/// The crates through which a user may have `heft3d-state`, each with the way to it from there.
const WAYS: [(&[&str], &str); 4] = [
    (&["-state"], ""),
    (&["-rigid", "-replay", "-soft", "-water", "-liquid", "-particles", "-thermal"], "::state"),
    (&["-character", "-vehicle", "-ragdoll", "-voxel"], "::rigid::state"),
    (&[""], "::state"),
];

/// Gives the items the name `heft3d_state`. If the manifest has none of those crates, the caller must have that in
/// scope.
fn in_scope(items: Result<TokenStream>) -> proc_macro::TokenStream {
    let items = items.unwrap_or_else(Error::into_compile_error);
    let mut ways = WAYS.iter().flat_map(|&(endings, way)| endings.iter().map(move |ending| (ending, way)));
    let path = ways.find_map(|(ending, way)| match crate_name(&format!("heft3d{ending}")).ok()? {
        FoundCrate::Name(name) => syn::parse_str::<syn::Path>(&format!("::{name}{way}")).ok(),
        FoundCrate::Itself => None,
    });
    let path = path.into_iter();
    quote!(const _: () = { #(use #path as heft3d_state;)* #items };).into()
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    /// An asset, the model or history.
    Digested,
    Derived,
    Scratch,
}

fn class_in(attributes: &[syn::Attribute]) -> Option<Class> {
    attributes.iter().find_map(|attribute| match attribute.path().get_ident()?.to_string().as_str() {
        "asset" | "model" | "history" => Some(Class::Digested),
        "derived" => Some(Class::Derived),
        "scratch" => Some(Class::Scratch),
        _ => None,
    })
}

/// A field's own class, or else the one that its type declares for all fields.
fn class_of(field: &Field, owner: &DeriveInput) -> Result<Class> {
    class_in(&field.attrs).or(class_in(&owner.attrs)).ok_or_else(|| {
        Error::new_spanned(field, "give this field a class: #[asset], #[model], #[history], #[derived] or #[scratch]")
    })
}

/// A match arm that feeds `prefix` and then the digested fields to the hasher.
fn digest_arm(path: TokenStream, prefix: TokenStream, fields: &Fields, owner: &DeriveInput) -> Result<TokenStream> {
    let mut members: Vec<Member> = Vec::new();
    for (field, member) in fields.iter().zip(fields.members()) {
        if class_of(field, owner)? == Class::Digested {
            members.push(member);
        }
    }
    let names: Vec<_> = (0..members.len()).map(|i| format_ident!("field_{i}")).collect();
    Ok(quote!(#path { #(#members: #names,)* .. } => { #prefix #(heft3d_state::Digest::feed(#names, hasher);)* }))
}

fn expand_digest(input: &DeriveInput) -> Result<TokenStream> {
    let arms = match &input.data {
        Data::Struct(data) => vec![digest_arm(quote!(Self), quote!(), &data.fields, input)?],
        Data::Enum(data) => (0..)
            .zip(&data.variants)
            .map(|(tag, variant)| {
                let (name, tag) = (&variant.ident, Literal::u64_suffixed(tag));
                digest_arm(quote!(Self::#name), quote!(hasher.write(#tag);), &variant.fields, input)
            })
            .collect::<Result<_>>()?,
        Data::Union(_) => return Err(Error::new_spanned(input, "a union cannot be state")),
    };
    let mut generics = input.generics.clone();
    generics.type_params_mut().for_each(|parameter| parameter.bounds.push(parse_quote!(heft3d_state::Digest)));
    let (name, (parameters, arguments, bounds)) = (&input.ident, generics.split_for_impl());
    Ok(quote! {
        impl #parameters heft3d_state::Digest for #name #arguments #bounds {
            #[inline]
            fn feed(&self, hasher: &mut heft3d_state::Hasher) {
                match self { #(#arms)* }
            }
        }
    })
}

fn expand_record(input: &DeriveInput) -> Result<TokenStream> {
    let digest = expand_digest(input)?;
    let mut generics = input.generics.clone();
    generics.make_where_clause().predicates.push(parse_quote!(Self: Clone + Send + Sync));
    let (name, (parameters, arguments, bounds)) = (&input.ident, generics.split_for_impl());
    Ok(quote! {
        #digest
        impl #parameters heft3d_state::Plain for #name #arguments #bounds {}
    })
}

fn expand_state(input: &DeriveInput) -> Result<TokenStream> {
    let (Data::Struct(data), true) = (&input.data, input.generics.params.is_empty()) else {
        return Err(Error::new_spanned(input, "State is for structures without generics; derive Record instead"));
    };
    let (mut members, mut types) = (Vec::new(), Vec::new());
    for (field, member) in data.fields.iter().zip(data.fields.members()) {
        if class_of(field, input)? != Class::Scratch {
            members.push(member);
            types.push(&field.ty);
        }
    }
    let places: Vec<_> = (0..members.len()).map(syn::Index::from).collect();
    let (name, digest) = (&input.ident, expand_digest(input)?);
    Ok(quote! {
        #digest
            #[derive(Default)]
            pub struct Saved(#(<#types as heft3d_state::State>::Saved),*);

            impl heft3d_state::State for #name {
                type Saved = Saved;

                fn save(&self, into: &mut Saved) {
                    #(heft3d_state::State::save(&self.#members, &mut into.#places);)*
                }

                fn restore(&mut self, from: &Saved) {
                    #(heft3d_state::State::restore(&mut self.#members, &from.#places);)*
                }
            }
    })
}
