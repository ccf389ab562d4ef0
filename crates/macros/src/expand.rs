//! Wrapping a function's body in calls to the recorder.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::visit_mut::VisitMut;
use syn::{Error, FnArg, Ident, ItemFn, PatIdent, ReturnType, Type};

use crate::{lines, source, value};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Student,
    Secret,
    Solver,
}

pub fn attribute(
    args: proc_macro::TokenStream,
    item: proc_macro::TokenStream,
    kind: Kind,
) -> proc_macro::TokenStream {
    let (args, item) = (TokenStream::from(args), TokenStream::from(item));
    match parse(&args, &item) {
        Ok(function) => wrap(function, &item, kind),
        // The item stays, so that this is the only error and not the first of many.
        Err(error) => error.into_compile_error().into_iter().chain(item).collect(),
    }
    .into()
}

fn parse(args: &TokenStream, item: &TokenStream) -> syn::Result<ItemFn> {
    if !args.is_empty() {
        let advice = "#[trace] takes no arguments: write just #[trace] on the line above `fn`";
        return Err(Error::new_spanned(args, advice));
    }
    let function: ItemFn = syn::parse2(item.clone()).map_err(|error| {
        if source::function_tokens(item).is_empty() {
            let advice = "#[trace] works only on a function: put it on the line above `fn`";
            Error::new(Span::call_site(), advice)
        } else {
            error
        }
    })?;
    if let Some(word) = function.sig.asyncness {
        let advice = "#[trace] cannot follow an `async` function: remove `async`";
        return Err(Error::new_spanned(word, advice));
    }
    if let Some(word) = function.sig.constness {
        let advice = "#[trace] cannot follow a `const` function: remove `const`";
        return Err(Error::new_spanned(word, advice));
    }
    if matches!(function.sig.output, ReturnType::Default)
        && let Some(value) = value::given_back(&function.block)
    {
        let advice = "this function returns a value, so write its type after the parameters, \
                      as in `fn count(n: u32) -> u32`";
        return Err(Error::new_spanned(value, advice));
    }
    Ok(function)
}

/// The names that a function's parameters bind, in order.
fn parameters(function: &ItemFn, kind: Kind) -> Vec<Ident> {
    struct Names(Vec<Ident>);
    impl VisitMut for Names {
        fn visit_pat_ident_mut(&mut self, pattern: &mut PatIdent) {
            self.0.push(pattern.ident.clone());
        }
    }
    let mut names = Names(Vec::new());
    for input in &function.sig.inputs {
        if let FnArg::Typed(typed) = input
            && !(kind == Kind::Solver && matches!(*typed.ty, Type::Reference(_)))
        {
            names.visit_pat_mut(&mut typed.pat.clone());
        }
    }
    names.0
}

fn wrap(mut function: ItemFn, written: &TokenStream, kind: Kind) -> TokenStream {
    // Mixed-site names cannot clash with the student's own.
    let [call, result] = ["call", "result"].map(|name| Ident::new(name, Span::mixed_site()));
    let hooks = quote!(::hanoi::trace::hooks);
    let params = parameters(&function, kind);
    let param_names = params.iter().map(|name| name.unraw().to_string());
    let name = function.sig.ident.unraw().to_string();
    let (mut text, first_line) = source::text(written);
    let last_line = text.lines().count().max(1) as u32;
    if kind == Kind::Secret {
        text.retain(|letter| letter == '\n');
    }
    let pure = kind == Kind::Solver;
    let skip = pure.then(|| quote!(if #call.is_skipped() { return; }));

    let mut body = function.block.clone();
    lines::Marker::new(&call, first_line, last_line, pure).visit_block_mut(&mut body);
    let run = match &function.sig.output {
        ReturnType::Default => quote! {
            #call.run(|| -> () {
                // Reached by every path, even one after the student's last `return`.
                #[allow(unreachable_code, clippy::let_unit_value)]
                { let (): () = #body; #call.at(#last_line); }
            });
            #call.leave(::core::option::Option::None);
        },
        ReturnType::Type(_, output) => {
            // A closure cannot be declared to return `impl Trait`.
            let words = output.to_token_stream().to_string();
            let mut words = words.split(|c: char| !c.is_alphanumeric() && c != '_');
            let declared = (!words.any(|word| word == "impl")).then(|| quote!(-> #output));
            quote! {
                let #result = #call.run(|| #declared #body);
                #call.leave(::core::option::Option::Some((&#hooks::Value(&#result)).shown()));
                #result
            }
        }
    };
    let ItemFn {
        attrs, vis, sig, ..
    } = &mut function;
    quote! {
        #(#attrs)* #vis #sig {
            #[allow(unused_imports)]
            use #hooks::{Opaque as _, Shown as _};
            let #call = #hooks::Running::enter(
                {
                    static DEFINITION: #hooks::Definition = #hooks::Definition {
                        name: #name,
                        params: &[#(#param_names),*],
                        source: #text,
                        pure: #pure,
                    };
                    &DEFINITION
                },
                &[#((&#hooks::Value(&#params)).shown()),*],
            );
            #skip
            #run
        }
    }
}
