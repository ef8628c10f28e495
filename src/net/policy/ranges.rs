//! Sorts IP addresses into public, local and shut, after IANA's special-purpose registries.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::LazyLock;

use ipnet::IpNet;

/// Ordered from the most open to the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Public,
    /// Opened by `--allow-local`.
    Local,
    /// Never opened.
    Shut,
}

/// Cloud metadata services: the usual one, AWS's for containers, Scaleway, Tencent, Alibaba, Volcengine, Azure, Oracle.
const METADATA: [[u8; 4]; 9] = [
    [169, 254, 169, 254],
    [169, 254, 170, 2],
    [169, 254, 170, 23],
    [169, 254, 42, 42],
    [169, 254, 0, 23],
    [100, 100, 100, 200],
    [100, 96, 0, 96],
    [168, 63, 129, 16],
    [192, 0, 0, 192],
];

/// The first range that holds an address decides.
const RANGES: &[(&str, Class)] = &[
    // Cloud metadata services in the unique-local range: AWS, Google, Oracle, Akamai, Scaleway, Alibaba.
    ("fd00:ec2::/32", Class::Shut),
    ("fd20:ce::254/128", Class::Shut),
    ("fd00:c1::a9fe:a9fe/128", Class::Shut),
    ("fd00:a9fe:a9fe::1/128", Class::Shut),
    ("fd00:42::42/128", Class::Shut),
    ("fd00:100::100:200/128", Class::Shut),
    // Connecting to the unspecified address reaches this machine.
    ("0.0.0.0/32", Class::Local),
    ("0.0.0.0/8", Class::Shut),
    ("10.0.0.0/8", Class::Local),
    ("100.64.0.0/10", Class::Local),
    ("127.0.0.0/8", Class::Local),
    ("169.254.0.0/16", Class::Shut),
    ("172.16.0.0/12", Class::Local),
    ("192.0.0.0/24", Class::Shut),
    ("192.0.2.0/24", Class::Local),
    ("192.88.99.0/24", Class::Shut),
    ("192.168.0.0/16", Class::Local),
    ("198.18.0.0/15", Class::Local),
    ("198.51.100.0/24", Class::Local),
    ("203.0.113.0/24", Class::Local),
    ("224.0.0.0/3", Class::Shut),
    ("0.0.0.0/0", Class::Public),
    ("::/127", Class::Local),
    ("fc00::/7", Class::Local),
    ("fec0::/10", Class::Local),
    // Protocol assignments, Teredo among them.
    ("2001::/23", Class::Shut),
    ("2001:db8::/32", Class::Local),
    ("3fff::/20", Class::Local),
    ("2000::/3", Class::Public),
];

static TABLE: LazyLock<Vec<(IpNet, Class)>> =
    LazyLock::new(|| RANGES.iter().map(|&(range, class)| (range.parse().expect("a CIDR literal"), class)).collect());

pub fn classify(address: IpAddr) -> Class {
    let address = unwrapped(address);
    let own = TABLE.iter().find(|(range, _)| range.contains(&address)).map_or(Class::Shut, |&(_, class)| class);
    match address {
        IpAddr::V4(v4) if METADATA.contains(&v4.octets()) => Class::Shut,
        IpAddr::V4(_) => own,
        IpAddr::V6(v6) if may_translate_to_metadata(v6) => Class::Shut,
        IpAddr::V6(v6) => match v6.octets() {
            // ISATAP (RFC 5214) tunnels to this address, under any prefix.
            [.., 0 | 2, 0, 0x5e, 0xfe, a, b, c, d] => own.max(classify([a, b, c, d].into())),
            _ => own,
        },
    }
}

/// A network's own NAT64 prefix cannot be known, but RFC 6052 has only six places for the IPv4 address.
fn may_translate_to_metadata(address: Ipv6Addr) -> bool {
    let mut octets = address.octets().to_vec();
    // The address is written around this octet.
    octets.remove(8);
    [4, 5, 6, 7, 8, 11].into_iter().any(|at| METADATA.iter().any(|service| service[..] == octets[at..at + 4]))
}

/// Whether it lies in the benchmark range, from which some proxies make up an address for each name.
pub fn may_be_made_up(address: IpAddr) -> bool {
    matches!(unwrapped(address), IpAddr::V4(v4) if matches!(v4.octets(), [198, 18 | 19, ..]))
}

/// The IPv4 address that a mapped, NAT64 or 6to4 address stands for; any other as it is.
pub fn unwrapped(address: IpAddr) -> IpAddr {
    let IpAddr::V6(v6) = address else { return address };
    match v6.segments() {
        [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)).into()
        }
        _ => address,
    }
}
