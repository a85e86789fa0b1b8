//! One call of the webhook, signed as the Standard Webhooks specification says.

use base64::prelude::{BASE64_STANDARD, Engine};
use ring::hmac;
use ureq::Agent;
use ureq::http::Uri;

use crate::failure::{Failure, Result};
use crate::serve::flags::ServeFlags;
use crate::serve::system::secrets::read_key;
use crate::serve::system::unix_millis;

const SECRET_VARIABLE: &str = "RULEC_WEBHOOK_SECRET";

pub struct Webhook {
    /// It may hold a secret of its own, so no message quotes it.
    address: Uri,
    key: hmac::Key,
    agent: Agent,
}

impl Webhook {
    pub fn of(flags: &ServeFlags) -> Result<Option<Webhook>> {
        let Some(address) = &flags.webhook else { return Ok(None) };
        let refuse = |cause: &str| Failure::Refusal(format!("--webhook {cause}"));
        let is_usable = |it: &Uri| {
            matches!(it.scheme_str(), Some("http" | "https"))
                && it.host().is_some_and(|host| !host.is_empty())
        };
        let address = address
            .parse()
            .ok()
            .filter(is_usable)
            .ok_or_else(|| refuse("needs a URL such as https://example.com/results"))?;
        let secret = read_key(flags.webhook_secret_file.as_deref(), SECRET_VARIABLE)?;
        let key = secret
            .and_then(|secret| BASE64_STANDARD.decode(secret.strip_prefix("whsec_").unwrap_or(&secret)).ok());
        let key = key.ok_or_else(|| {
            refuse(&format!("needs a secret in base64, in {SECRET_VARIABLE} or --webhook-secret-file; `openssl rand -base64 32` makes one"))
        })?;
        // It fails only if the program has chosen a provider already, which will do as well.
        #[allow(
            deprecated,
            reason = "the other provider is a large C library, which every first `serve` would have to compile"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let config = Agent::config_builder()
            .timeout_global(Some(flags.webhook_timeout))
            .max_redirects(0)
            .http_status_as_error(false);
        let agent = config.user_agent(concat!("rulec/", env!("CARGO_PKG_VERSION"))).build().into();
        Ok(Some(Webhook { address, key: hmac::Key::new(hmac::HMAC_SHA256, &key), agent }))
    }

    /// Any answer but a 2xx is a failure.
    pub fn call(&self, id: &str, body: &str) -> std::result::Result<(), String> {
        let time = unix_millis() / 1000;
        let signature =
            BASE64_STANDARD.encode(hmac::sign(&self.key, format!("{id}.{time}.{body}").as_bytes()));
        let request =
            self.agent.post(&self.address).content_type("application/json").header("webhook-id", id);
        let request =
            request.header("webhook-timestamp", time).header("webhook-signature", format!("v1,{signature}"));
        match request.send(body).map_err(|error| error.to_string())?.status() {
            status if status.is_success() => Ok(()),
            status => Err(format!("the receiver answered {status}")),
        }
    }
}
