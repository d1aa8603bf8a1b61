//! When and where an answer tells the bot to ask next.

use std::net::IpAddr;
use std::time::{Duration, SystemTime};

use headers::{Date, Header, HeaderMapExt};
use reqwest::header::{HeaderMap, LOCATION, RETRY_AFTER};
use reqwest::{Response, Url};

/// It is a number of seconds, or a date by the host's own clock.
pub fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let value = headers.get(RETRY_AFTER)?;
    if let Ok(date) = Date::decode(&mut std::iter::once(value)) {
        let now = headers.typed_get::<Date>().map_or_else(SystemTime::now, SystemTime::from);
        return SystemTime::from(date).duration_since(now).ok();
    }
    Duration::try_from_secs_f64(value.to_str().ok()?.parse().ok()?).ok()
}

pub fn redirection(response: &Response) -> Option<Url> {
    let location = response.headers().get(LOCATION).filter(|_| response.status().is_redirection());
    response.url().join(location?.to_str().ok()?).ok()
}

/// A public server mustn't be able to send the bot into its operator's own network.
pub async fn is_local(address: &Url) -> bool {
    let host = address.host_str().unwrap_or_default().trim_matches(['[', ']']);
    let found = tokio::net::lookup_host((host, 0)).await;
    found.into_iter().flatten().any(|socket| is_private(socket.ip()))
}

fn is_private(address: IpAddr) -> bool {
    let address = address.to_canonical();
    address.is_loopback()
        || address.is_unspecified()
        || match address {
            // The last is the range that carriers and overlay networks share.
            IpAddr::V4(it) => {
                it.is_private() || it.is_link_local() || matches!(it.octets(), [100, 64..128, ..])
            }
            IpAddr::V6(it) => it.is_unique_local() || it.is_unicast_link_local(),
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_seconds_or_a_date_by_the_hosts_clock() {
        for (value, seconds) in [
            ("120", Some(120)),
            ("Sun, 06 Nov 1994 08:51:37 GMT", Some(120)),
            ("Sunday, 06-Nov-94 09:49:37 GMT", Some(3_600)),
            ("Sun Nov  6 08:49:47 1994", Some(10)),
            ("Sun, 06 Nov 1994 08:00:00 GMT", None),
            ("-1", None),
            ("soon", None),
        ] {
            let mut headers = HeaderMap::new();
            headers.insert("date", "Sun, 06 Nov 1994 08:49:37 GMT".parse().unwrap());
            headers.insert(RETRY_AFTER, value.parse().unwrap());
            assert_eq!(retry_after(&headers), seconds.map(Duration::from_secs), "{value}");
        }
    }

    #[test]
    fn private_addresses_are_told_from_public_ones() {
        let is_private = |address: &str| is_private(address.parse().unwrap());
        assert!(
            ["127.0.0.1", "10.1.2.3", "::ffff:192.168.0.1", "fd00::1"].map(is_private) == [true; 4]
        );
        assert!(["192.0.2.1", "2001:db8::1"].map(is_private) == [false; 2]);
    }
}
