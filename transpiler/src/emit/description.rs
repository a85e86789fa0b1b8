//! Prints the runtime's `Game`, and the entry points that it refers to.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use super::function::Printer;
use super::module::Module;
use super::names::Names;
use super::{Parts, number, variant};
use crate::ir::{Guest, GuestFile};
use crate::layout::ClassId;
use crate::lowered::Function;
use crate::options::Copies;

fn optional(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or(quote!(None), |value| quote!(Some(#value)))
}

pub(super) fn description<'game>(
    module: &mut Module<'game>,
    names: &mut Names,
    parts: &'game Parts<'_>,
) -> TokenStream {
    let (entries, mut functions) = (&parts.entries, TokenStream::new());
    let mut entry = |function: &'game Function, is_checked: TokenStream| {
        let name = names.claim_outside(&function.name, &module.constant_names);
        let (rest, line) = (Printer::new(module, function).signature_and_body(), number(function.line));
        functions.extend(quote!(blank_line!(); #[inline(always)] fn #name #rest));
        let input = (!function.parameters.is_empty()).then(|| quote!(argument,));
        quote!(rt::Entry { line: #line, call: |#input budget, cx| rt::enter(budget, cx, |cx| #name::<#is_checked>(#input cx)) })
    };
    // Start-up runs once, so it is always checked.
    let define = entries.start_up.as_ref().map(|function| entry(function, quote!(true)));
    let [setup, tick, bot] =
        [&entries.setup, &entries.tick, &entries.bot].map(|it| entry(it, quote!(CHECKED)));
    let [visual_state, controls] = [&entries.visual_state, &entries.controls]
        .map(|it| optional(it.as_ref().map(|it| entry(it, quote!(CHECKED)))));
    let guest_bots = Vec::from_iter(entries.guest_bots.iter().map(|it| entry(it, quote!(CHECKED))));
    let compiled = compiled(module, parts, define);
    quote! {
        #functions
        blank_line!();
        const fn entry_points<const CHECKED: bool>() -> rt::Rules {
            rt::Rules { setup: #setup, tick: #tick, bot: #bot, guest_bots: const { &[#(#guest_bots),*] }, visual_state: #visual_state, controls: #controls }
        }
        blank_line!();
        /// The game, for a match or a command line to play.
        pub static GAME: ::rulec_runtime::Game = ::rulec_runtime::Game::of(&super::FINDINGS, #compiled);
    }
}

/// `define` is the entry point of start-up, if there is one.
fn compiled(module: &Module<'_>, parts: &Parts<'_>, define: Option<TokenStream>) -> TokenStream {
    let (game, classes, file_name) = (parts.surroundings.game, parts.surroundings.classes, parts.file_name);
    let class_list = classes.all.iter().enumerate().map(|(id, class)| {
        let layout: TokenStream = format!("{:?}", class.layout).parse().expect("it is a variant");
        let name = module.class_name(ClassId(id));
        quote!(rt::Class { layout: rt::Layout::#layout, keys: #name::KEYS })
    });
    let host_classes = game.host.named().map(|(role, site)| {
        let (role, name) = (format_ident!("{role}"), module.class_name(classes.of_site(site)));
        quote!(#role: #name::CLASS)
    });
    let meta = parts.program.meta().map(|global| number(module.image.globals[global.0].word()));
    let meta = meta.map_or(quote!(Value::MISSING), |word| quote!(Value::from_word(#word)));
    let first_overflow = optional(parts.constants.first_overflow.map(number));
    let start_up = optional(define.and_then(|define| start_up(parts, &define)));
    let is_always_checked = parts.copies == Copies::OnlyChecked;
    let checked_rules = optional((parts.copies != Copies::OnlyFast).then(|| quote!(entry_points::<true>())));
    let view_files = parts.view_files.iter().map(|(name, copy)| quote!((#name, include_bytes!(#copy))));
    let guests = parts.program.guests.iter().map(guest);
    quote! {
        rt::Compiled {
            file_name: #file_name,
            source: SOURCE,
            literals: &LITERALS,
            classes: &[#(#class_list),*],
            host_classes: rt::HostClasses { #(#host_classes),* },
            image: &IMAGE,
            meta: #meta,
            first_overflow: #first_overflow,
            start_up: #start_up,
            rules: entry_points::<#is_always_checked>(),
            checked_rules: #checked_rules,
            interpreter: None,
            view_files: &[#(#view_files),*],
            guests: &[#(#guests),*],
        }
    }
}

fn guest(Guest { slot, file, .. }: &Guest) -> TokenStream {
    let file = optional(file.as_ref().map(|GuestFile { name, text, lines_before, opponents }| {
        let opponents = optional(opponents.as_ref().map(|all| {
            let all = all.iter().map(|(name, rating)| quote!((#name, #rating)));
            quote!(&[#(#all),*])
        }));
        quote!(rt::GuestFile { name: #name, source: #text, lines_before: #lines_before, opponents: #opponents })
    }));
    quote!(rt::Guest { slot: #slot, file: #file })
}

fn start_up(parts: &Parts<'_>, define: &TokenStream) -> Option<TokenStream> {
    let (program, start_up) = (parts.program, parts.program.start_up.as_ref()?);
    let parameters = start_up.parameters.iter().map(|(name, kind)| {
        let kind = variant(kind);
        quote!(rt::Parameter { name: #name, kind: rt::ParameterKind::#kind })
    });
    let (variables, prepaid) = (number(start_up.variables.len()), number(start_up.prepaid));
    let meta = optional(program.meta().and_then(|meta| program.variable(meta)).map(number));
    Some(quote! {
        rt::StartUp { parameters: &[#(#parameters),*], variables: #variables, meta: #meta, prepaid: #prepaid, define: #define }
    })
}
