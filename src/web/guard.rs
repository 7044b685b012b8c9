//! What a request must be for the server to look at it.

use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{HOST, ORIGIN};
use tokio::time::timeout;

pub type Rejection = (StatusCode, String);

/// For a request's head to come in, and then for its body.
pub const PATIENCE: Duration = Duration::from_secs(5);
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

/// Reads a body of at most `mib`. A longer one is refused by its stated length, before any is read.
pub async fn at_most(mib: u64, body: Body) -> Result<Bytes, Rejection> {
    match body.size_hint().exact() {
        None => Err((StatusCode::LENGTH_REQUIRED, "send a Content-Length".into())),
        Some(length) if length > mib << 20 => {
            Err((StatusCode::PAYLOAD_TOO_LARGE, format!("the limit is {mib} MiB")))
        }
        Some(_) => match timeout(PATIENCE, to_bytes(body, usize::MAX)).await {
            Ok(Ok(bytes)) => Ok(bytes),
            _ => Err((StatusCode::REQUEST_TIMEOUT, "the request did not come whole".into())),
        },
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
