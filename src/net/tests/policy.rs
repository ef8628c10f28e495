use super::url;
use crate::net::policy::Reach;
use crate::net::testing::resolving;
use crate::net::{HostPattern, NetError, NetOptions, Policy, Proxy};

const LOCAL: &str = "127.0.0.1 127.1 2130706433 0x7f000001 0177.0.0.1 0x7f.1 ①②⑦.0.0.1 127.0.0.1. %31%32%37.0.0.1 0 \
    localhost LOCALHOST. app.localhost 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 100.64.0.1 198.18.0.1 [::1] [::] \
    [::ffff:127.0.0.1] [::ffff:a00:1] [64:ff9b::10.0.0.1] [2002:c0a8:101::] [fd12::1] [fec0::1] [2606:4700::5efe:10.0.0.1] \
    public.test@127.0.0.1";
const SHUT: &str = "169.254.169.254 2852039166 0xa9.0xfe.0xa9.0xfe 169.254.170.2 [::ffff:169.254.169.254] \
    [64:ff9b::a9fe:a9fe] [64:ff9b:1::1] [2002:a9fe:a9fe::] [::169.254.169.254] [::ffff:0:a00:1] [fd00:ec2::254] \
    100.100.100.200 168.63.129.16 192.0.0.192 metadata.google.internal METADATA.google.internal. [fe80::1] [ff02::1] \
    [2001::1] 224.0.0.1 255.255.255.255 0.1.2.3 [fd00:ec2::23] [fd20:ce::254] [fd00:c1::a9fe:a9fe] [fd00:a9fe:a9fe::1] \
    [fd00:42::42] [fd00:100::100:200] 100.96.0.96 [::ffff:100.100.100.200] [2002:a83f:8110::] [fd12::200:5efe:169.254.1.1] \
    [fd12:64::169.254.169.254] [2606:4700:64::100.100.100.200] [2606:4700:a9fe:a9fe::] [2606:4700:1:2:a9:fea9:fe00:0] \
    metadata.tencentyun.com";
const PUBLIC: &str = "8.8.8.8 172.32.0.1 100.128.0.1 [2606:4700::1] [::ffff:8.8.8.8] [64:ff9b::8.8.8.8]";

async fn check(options: &NetOptions, host: &str) -> Result<Reach, NetError> {
    Policy::new(options).check(&url(&format!("http://{host}/"))).await
}

fn patterns(list: &str) -> Vec<HostPattern> {
    list.split(' ').map(|pattern| pattern.parse().unwrap()).collect()
}

#[tokio::test]
async fn every_spelling_lands_in_its_class() {
    let (strict, open) = (resolving(&[]), NetOptions { allow_local: true, ..resolving(&[]) });
    for host in LOCAL.split(' ') {
        assert!(matches!(check(&strict, host).await, Err(NetError::Local { .. })), "{host}");
        assert_eq!(check(&open, host).await, Ok(Reach::Local), "{host}");
    }
    for host in SHUT.split(' ') {
        assert!(matches!(check(&open, host).await, Err(NetError::Shut { .. })), "{host}");
    }
    for host in PUBLIC.split(' ') {
        assert_eq!(check(&strict, host).await, Ok(Reach::Public), "{host}");
    }
}

#[tokio::test]
async fn only_http_and_https_pass() {
    let policy = Policy::new(&NetOptions { allow_local: true, ..resolving(&[]) });
    let refused = "file:///etc/hosts data:text/html,x blob:http://a.test/1 view-source:http://a.test chrome://version \
        javascript:1 about:blank ftp://a.test ws://a.test";
    for address in refused.split(' ') {
        assert!(matches!(policy.check(&url(address)).await, Err(NetError::Scheme { .. })), "{address}");
    }
}

#[tokio::test]
async fn a_name_is_as_closed_as_its_worst_address() {
    assert_eq!(check(&resolving(&["8.8.8.8"]), "a.test").await, Ok(Reach::Public));
    assert!(matches!(check(&resolving(&["8.8.8.8 10.0.0.1"]), "a.test").await, Err(NetError::Local { .. })));
    let open = NetOptions { allow_local: true, ..resolving(&["10.0.0.1 169.254.169.254"]) };
    assert!(matches!(check(&open, "a.test").await, Err(NetError::Shut { .. })));
    assert!(matches!(check(&resolving(&[]), "a.test").await, Err(NetError::Unresolved { .. })));
}

#[tokio::test]
async fn host_lists_narrow_and_deny_wins() {
    let options = NetOptions {
        allow_hosts: patterns("shop.test *.cdn.test =exact.test BÜCHER.test 10.0.0.0/8"),
        deny_hosts: patterns("ads.shop.test"),
        ..resolving(&["8.8.8.8"])
    };
    for host in ["shop.test", "www.SHOP.test.", "a.cdn.test", "exact.test", "bücher.test"] {
        assert_eq!(check(&options, host).await, Ok(Reach::Public), "{host}");
    }
    for host in ["myshop.test", "shop.test.evil.test", "cdn.test", "www.exact.test", "8.8.8.8"] {
        assert!(matches!(check(&options, host).await, Err(NetError::NotAllowed { .. })), "{host}");
    }
    assert!(matches!(check(&options, "x.ads.shop.test").await, Err(NetError::Denied { .. })));
    assert!(matches!(check(&options, "10.0.0.1").await, Err(NetError::Local { .. })));
    let by_range = NetOptions { deny_hosts: patterns("8.8.0.0/16"), ..resolving(&["::ffff:8.8.8.8"]) };
    assert!(matches!(check(&by_range, "a.test").await, Err(NetError::Denied { .. })));
}

#[tokio::test]
async fn behind_a_proxy_unknown_names_pass_unless_they_look_local() {
    let options = NetOptions { proxy: "127.0.0.1:1".parse().ok(), ..resolving(&[]) };
    assert_eq!(check(&options, "shop.test").await, Ok(Reach::Public));
    for host in ["intranet", "db.internal", "printer.local"] {
        assert!(matches!(check(&options, host).await, Err(NetError::Local { .. })), "{host}");
    }
}

#[test]
fn bad_settings_are_explained_without_their_password() {
    for pattern in ["", "*", "https://a.test", "a.test:80", "a.test/x", "a*.test"] {
        assert!(pattern.parse::<HostPattern>().unwrap_err().contains("is not a host"), "{pattern}");
    }
    assert!(!"ftp://me:hunter2@a.test".parse::<Proxy>().unwrap_err().contains("hunter2"));
    assert!(!format!("{:?}", "http://me:hunter2@a.test".parse::<Proxy>().unwrap()).contains("hunter2"));
}

#[tokio::test]
async fn a_name_with_a_made_up_address_is_judged_by_its_name() {
    for answer in ["198.18.0.7", "198.19.255.1 fc00::7"] {
        let options = resolving(&[answer]);
        let cleared = Policy::new(&options).clear(&url::Host::Domain("shop.test".into()), 443, true).await.unwrap();
        assert!(cleared.reach == Reach::Public && matches!(cleared.addresses[..], [std::net::IpAddr::V4(_)]));
        for host in ["198.18.0.7", "intranet", "nas.lan", "localhost"] {
            assert!(matches!(check(&options, host).await, Err(NetError::Local { .. })), "{host}");
        }
        assert!(matches!(check(&options, "metadata.google.internal").await, Err(NetError::Shut { .. })));
    }
    let proxied = NetOptions { proxy: "127.0.0.1:1".parse().ok(), ..resolving(&["198.18.0.7", "8.8.8.8"]) };
    assert_eq!(check(&proxied, "shop.test").await, Ok(Reach::Public));
}

#[tokio::test]
async fn a_real_machine_in_the_benchmark_range_stays_local() {
    for answers in [&["198.18.0.7", "8.8.8.8"][..], &["198.18.0.7 10.0.0.1"]] {
        assert!(matches!(check(&resolving(answers), "shop.test").await, Err(NetError::Local { .. })), "{answers:?}");
    }
    assert!(matches!(check(&resolving(&["198.18.0.7 fd00:42::42"]), "shop.test").await, Err(NetError::Shut { .. })));
}
