//! A card's security schemes and requirements.

use super::Reader;
use crate::json::Json;
use crate::view::{ApiKeyPlace, Card, OAuth, OAuthFlow, SchemeRequirement, SecurityScheme, SignInMethod};

/// Each scheme's `type` before 1.0, and its wrapper from then on.
const KINDS: [(&str, &str); 5] = [
    ("apiKey", "apiKeySecurityScheme"),
    ("http", "httpAuthSecurityScheme"),
    ("oauth2", "oauth2SecurityScheme"),
    ("openIdConnect", "openIdConnectSecurityScheme"),
    ("mutualTLS", "mtlsSecurityScheme"),
];

const FLOWS: [(&str, OAuthFlow); 3] = [
    ("authorizationCode", OAuthFlow::AuthorizationCode),
    ("deviceCode", OAuthFlow::DeviceCode),
    ("clientCredentials", OAuthFlow::ClientCredentials),
];

/// The scheme's kind and its fields, from whichever wrapping it has.
fn unwrap_scheme<'j, 'a>(json: &'j Json<'a>) -> (&'j str, &'j Json<'a>) {
    // The JavaScript SDK serves its in-memory form of a oneof.
    let case = json.get("scheme").and_then(|scheme| Some((scheme.str_at("$case")?, scheme.get("value")?)));
    let wrapped = KINDS.iter().find_map(|(kind, wrapper)| {
        Some((*kind, json.get(wrapper).or(case.filter(|(name, _)| name == wrapper).map(|(_, value)| value))?))
    });
    let by_fields = if json.has("location") {
        "apiKey"
    } else if json.has("scheme") {
        "http"
    } else {
        "unknown"
    };
    wrapped.unwrap_or((json.str_at("type").unwrap_or(by_fields), json))
}

pub(super) fn has_wrapper(scheme: &Json<'_>) -> bool {
    KINDS.iter().any(|(_, wrapper)| scheme.has(wrapper))
}

fn key_location<'j>(fields: &'j Json<'_>) -> &'j str {
    fields.str_at("location").or(fields.str_at("in")).unwrap_or("header")
}

/// `kind` is a scheme's type, or one of the bare names that 0.1 has.
fn methods(kind: &str, fields: &Json<'_>) -> Vec<SignInMethod> {
    let text = |object: &Json<'_>, name: &str| object.str_at(name).unwrap_or_default().to_owned();
    let oauth = |(name, flow): (&str, OAuthFlow)| {
        let declared = fields.get("flows").map_or(Some(&Json::Null), |flows| flows.get(name))?;
        let scopes =
            declared.get("scopes").map(Json::members).unwrap_or_default().iter().map(|(scope, _)| scope.as_ref());
        Some(SignInMethod::OAuth(Box::new(OAuth {
            flow,
            issuer: text(fields, "openIdConnectUrl") + &text(fields, "oauth2MetadataUrl"),
            issuer_is_cards: true,
            authorization_url: text(declared, "authorizationUrl"),
            device_url: text(declared, "deviceAuthorizationUrl"),
            token_url: text(declared, "tokenUrl"),
            scopes: scopes
                .chain((kind == "openIdConnect" && flow != OAuthFlow::ClientCredentials).then_some("openid"))
                .collect::<Vec<_>>()
                .join(" "),
            ..OAuth::default()
        })))
    };
    let (bearer, key) = (SignInMethod::Bearer { token: String::new() }, |location: &str, name: &str| {
        SignInMethod::ApiKey { location: location.to_ascii_lowercase(), name: name.into(), value: String::new() }
    });
    match fields
        .str_at("scheme")
        .filter(|_| kind == "http")
        .unwrap_or(kind)
        .to_ascii_lowercase()
        .replace(['-', '_', ' '], "")
        .as_str()
    {
        "apikey" => vec![key(key_location(fields), fields.str_at("name").unwrap_or("X-API-Key"))],
        "basic" => vec![SignInMethod::Basic { username: String::new(), password: String::new() }],
        "bearer" => vec![bearer],
        "oauth2" | "oauth" | "openidconnect" | "oidc" => FLOWS.into_iter().filter_map(oauth).chain([bearer]).collect(),
        "mutualtls" | "public" | "none" => Vec::new(),
        _ => vec![key("header", "Authorization")],
    }
}

fn names_in(json: Option<&Json<'_>>) -> Vec<String> {
    json.map(Json::items).unwrap_or_default().iter().filter_map(Json::as_str).map(String::from).collect()
}

impl Reader {
    pub(super) fn security_schemes(&mut self, card: &Json<'_>) -> Vec<SecurityScheme> {
        let declared = self.field(card, "securitySchemes").map(Json::members).unwrap_or_default();
        let mut schemes: Vec<_> = declared.iter().map(|(name, json)| self.security_scheme(name, json)).collect();
        let from_0_1 = names_in(card.get("authentication").and_then(|authentication| authentication.get("schemes")));
        schemes.extend(from_0_1.into_iter().map(|name| SecurityScheme {
            summary: format!("{name}, as A2A 0.1 names it"),
            methods: methods(&name, &Json::Null),
            needs_certificate: false,
            name,
            description: None,
            api_key: None,
        }));
        schemes
    }

    fn security_scheme(&mut self, name: &str, json: &Json<'_>) -> SecurityScheme {
        let (kind, fields) = unwrap_scheme(json);
        let text = |name: &str| fields.str_at(name).unwrap_or_default();
        let api_key = (kind == "apiKey")
            .then(|| ApiKeyPlace { location: key_location(fields).to_ascii_lowercase(), name: text("name").into() });
        let summary = match (kind, &api_key) {
            (_, Some(place)) => format!("API key in {} {}", place.location, place.name),
            ("http", _) => format!("HTTP {} {}", text("scheme"), text("bearerFormat")),
            ("oauth2", _) => {
                let flows = fields.get("flows").map(Json::members).unwrap_or_default();
                format!("OAuth 2: {}", flows.iter().map(|(flow, _)| flow.as_ref()).collect::<Vec<_>>().join(", "))
            }
            ("openIdConnect", _) => format!("OpenID Connect {}", text("openIdConnectUrl")),
            ("mutualTLS", _) => "Mutual TLS".into(),
            (other, _) => format!("A scheme of type {other}"),
        };
        let description = self.string(fields, "description");
        SecurityScheme {
            name: name.into(),
            summary: summary.trim_end().into(),
            description,
            api_key,
            methods: methods(kind, fields),
            needs_certificate: kind == "mutualTLS",
        }
    }

    pub(super) fn security_requirements(&mut self, card: &Json<'_>) -> Vec<Vec<SchemeRequirement>> {
        let field = if card.has("securityRequirements") { "securityRequirements" } else { "security" };
        let needed_together = |alternative: &Json<'_>| {
            let schemes = alternative.get("schemes").filter(|schemes| schemes.is_object()).unwrap_or(alternative);
            let requirement = |(scheme, scopes): &(std::borrow::Cow<'_, str>, Json<'_>)| SchemeRequirement {
                scheme: scheme.to_string(),
                scopes: names_in(scopes.get("list").or(Some(scopes))),
            };
            schemes.members().iter().map(requirement).collect()
        };
        self.list(card, field).iter().map(needed_together).collect()
    }
}

impl Card {
    /// A flow lists every scope that there is, and a requirement those that are needed.
    pub(super) fn ask_for_required_scopes(&mut self) {
        for scheme in &mut self.security_schemes {
            let required = self
                .security_requirements
                .iter()
                .flatten()
                .find(|needed| needed.scheme == scheme.name && !needed.scopes.is_empty());
            for method in &mut scheme.methods {
                let (SignInMethod::OAuth(oauth), Some(required)) = (method, required) else { continue };
                // An identity is what a user has, and a client that acts for itself has not.
                let openid = oauth
                    .scopes
                    .split(' ')
                    .chain(required.scopes.iter().map(String::as_str))
                    .find(|scope| *scope == "openid" && oauth.flow != OAuthFlow::ClientCredentials);
                oauth.scopes = openid
                    .into_iter()
                    .chain(required.scopes.iter().map(String::as_str).filter(|scope| *scope != "openid"))
                    .collect::<Vec<_>>()
                    .join(" ");
            }
        }
    }
}
