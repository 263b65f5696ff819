//! Where the server listens, and the names by which it may be asked for.

use std::net::{IpAddr, Ipv4Addr};

use axum::http::uri::Authority;
use qrcode::QrCode;
use qrcode::render::{svg, unicode};

use crate::{Error, Result};

/// Who can reach the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reach {
    ThisMachine,
    /// This machine's addresses on its networks, with the one that phones most likely share first.
    Network(Vec<Ipv4Addr>),
}

impl Reach {
    /// The networks that this machine is on now.
    pub fn network() -> Result<Self> {
        let interfaces = if_addrs::get_if_addrs()
            .map_err(|error| Error::failure(format!("cannot list this machine's networks: {error}")))?;
        Self::among(interfaces.iter().filter(|interface| interface.is_oper_up()).map(if_addrs::Interface::ip))
    }

    fn among(addresses: impl Iterator<Item = IpAddr>) -> Result<Self> {
        let usable = addresses.filter_map(|address| match address {
            IpAddr::V4(address) if !address.is_loopback() && !address.is_link_local() => Some(address),
            _ => None,
        });
        let mut usable: Vec<Ipv4Addr> = usable.collect();
        // Home routers hand out 192.168 or 10. Containers and virtual machines mostly take 172.
        usable
            .sort_by_key(|address| (!address.is_private(), address.octets()[0] != 192, address.octets()[0]));
        if usable.is_empty() {
            return Err(Error::failure("this machine is on no network; join the one that the players use"));
        }
        Ok(Self::Network(usable))
    }

    pub(super) fn listens_on(&self) -> Ipv4Addr {
        match self {
            Self::ThisMachine => Ipv4Addr::LOCALHOST,
            Self::Network(_) => Ipv4Addr::UNSPECIFIED,
        }
    }

    pub(super) fn players_link(&self, port: u16) -> String {
        let address = match self {
            Self::ThisMachine => Ipv4Addr::LOCALHOST,
            Self::Network(addresses) => addresses[0],
        };
        format!("http://{address}:{port}/players")
    }

    /// Whether `host`, from a request's header, is this machine. Any other name may be that of a site which
    /// points itself here in order to read the pages.
    pub(super) fn answers_to(&self, host: &str) -> bool {
        let Ok(host) = host.parse::<Authority>() else { return false };
        let is_own = |address: Ipv4Addr| match self {
            Self::Network(addresses) if addresses.contains(&address) => true,
            _ => address == Ipv4Addr::LOCALHOST,
        };
        host.host().eq_ignore_ascii_case("localhost") || host.host().parse().is_ok_and(is_own)
    }
}

/// The QR code of a link.
pub struct Code(QrCode);

impl Code {
    pub(super) fn of(link: &str) -> Self {
        Self(QrCode::new(link).expect("a QR code holds far more than an address"))
    }

    pub(super) fn svg(&self) -> String {
        self.0.render::<svg::Color<'_>>().build()
    }

    /// In block characters, for a terminal with a dark ground.
    pub fn text(&self) -> String {
        self.0.render().dark_color(unicode::Dense1x2::Light).light_color(unicode::Dense1x2::Dark).build()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn among(addresses: &[&str]) -> Result<Reach> {
        Reach::among(addresses.iter().map(|address| address.parse().unwrap()))
    }

    #[test]
    fn the_players_link_is_on_the_home_network() {
        let link = |addresses| among(addresses).unwrap().players_link(80);
        assert_eq!(
            link(&["127.0.0.1", "172.17.0.1", "10.8.0.2", "192.168.1.9"]),
            "http://192.168.1.9:80/players"
        );
        assert_eq!(link(&["203.0.113.5", "172.17.0.1", "10.8.0.2", "fe80::1"]), "http://10.8.0.2:80/players");
        assert!(among(&["127.0.0.1", "::1"]).is_err());
    }

    #[test]
    fn only_this_machines_names_are_answered() {
        let shared = among(&["192.168.1.9"]).unwrap();
        for host in ["localhost:1278", "LOCALHOST", "127.0.0.1:1278"] {
            assert!(Reach::ThisMachine.answers_to(host) && shared.answers_to(host), "{host}");
        }
        for host in ["", "example.org", "localhost.example.org", "127.0.0.1.example.org:1278", "192.168.1.10"]
        {
            assert!(!Reach::ThisMachine.answers_to(host) && !shared.answers_to(host), "{host}");
        }
        assert!(shared.answers_to("192.168.1.9:1278") && !Reach::ThisMachine.answers_to("192.168.1.9:1278"));
        assert!(Reach::ThisMachine.listens_on().is_loopback());
    }

    #[test]
    fn the_code_in_the_terminal_has_a_light_margin_and_a_finder_square() {
        // 31 bytes need version 3, which is 29 modules wide, with a margin of 4 on each side.
        let text = Code::of("http://192.168.1.9:1278/players").text();
        let lines: Vec<&str> = text.lines().collect();
        assert_eq!(lines[0], "█".repeat(37));
        assert!(lines[2].starts_with("████ ▄▄▄▄▄ █") && lines[2].ends_with("█ ▄▄▄▄▄ ████"), "{text}");
    }
}
