//! What a request must be for the server to look at it.

use axum::body::{Body, HttpBody};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{HOST, ORIGIN};

use super::server::Rejection;

const OWN_NAMES: [&str; 2] = ["127.0.0.1", "localhost"];
const IMPLIED_PORT: u16 = 80;

/// Keeps out other sites, which any page in the user's browser could otherwise reach us from.
///
/// A foreign `Host` is a foreign name that was made to resolve to loopback. A foreign `Origin` is
/// another site's script or form; browsers send one with every POST.
pub async fn same_site(State(port): State<u16>, request: Request) -> Result<Request, Rejection> {
    let header = |name| match request.headers().get_all(&name).iter().collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [value] => Ok(Some(value.to_str().unwrap_or_default())),
        _ => Err((StatusCode::BAD_REQUEST, format!("{name} stands twice"))),
    };
    let Some(host) = header(HOST)?.filter(|host| is_own(host, port)) else {
        let text = format!("foreign Host; open http://{}:{port}/", OWN_NAMES[0]);
        return Err((StatusCode::FORBIDDEN, text));
    };
    if header(ORIGIN)?.is_some_and(|it| !it.eq_ignore_ascii_case(&format!("http://{host}"))) {
        return Err((StatusCode::FORBIDDEN, "foreign Origin; only the board may ask".into()));
    }
    Ok(request)
}

fn is_own(host: &str, port: u16) -> bool {
    let name = host.strip_suffix(&format!(":{port}")).or((port == IMPLIED_PORT).then_some(host));
    name.is_some_and(|name| OWN_NAMES.iter().any(|own| own.eq_ignore_ascii_case(name)))
}

/// Refuses a body by its stated length, before any of it is read.
pub fn at_most(mib: u64, body: &Body) -> Result<(), Rejection> {
    match body.size_hint().exact() {
        None => Err((StatusCode::LENGTH_REQUIRED, "send a Content-Length".into())),
        Some(length) if length <= mib << 20 => Ok(()),
        Some(_) => Err((StatusCode::PAYLOAD_TOO_LARGE, format!("the limit is {mib} MiB"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_port_80_may_be_left_out() {
        assert!(is_own("localhost", 80) && is_own("LOCALHOST:80", 80));
        assert!(!is_own("localhost", 8080) && !is_own("localhost:8080", 80));
    }
}
