use url::Host;

use crate::net::testing::resolving;
use crate::net::{NetError, NetOptions, Policy, Proxy, ProxyVariables};

/// `variables` is `NAME=value` pairs, parted by `|`.
fn with(variables: &str, answers: &[&str]) -> NetOptions {
    let value =
        |name: &str| variables.split('|').find_map(|pair| pair.strip_prefix(&format!("{name}=")).map(String::from));
    NetOptions { proxy_variables: ProxyVariables::read(value), allow_local: true, ..resolving(answers) }
}

async fn way(options: &NetOptions, host: &str, port: u16) -> Result<Option<Proxy>, NetError> {
    Ok(Policy::new(options).clear(&Host::parse(host).unwrap(), port, port != 80).await?.proxy)
}

fn by(proxy: &str) -> Result<Option<Proxy>, NetError> {
    Ok((!proxy.is_empty()).then(|| proxy.parse().unwrap()))
}

#[tokio::test]
async fn each_scheme_has_its_variable_in_either_case() {
    for (variables, http, https) in [
        ("HTTP_PROXY=a:1|HTTPS_PROXY=http://b:2/|ALL_PROXY=c:3", "a:1", "b:2"),
        ("https_proxy=a:1|HTTPS_PROXY=b:2", "", "a:1"),
        ("http_proxy=|HTTP_PROXY=a:1|all_proxy=socks5h://c:3", "a:1", "socks5://c:3"),
    ] {
        let options = with(variables, &["8.8.8.8"]);
        assert_eq!([way(&options, "a.test", 80).await, way(&options, "a.test", 443).await], [by(http), by(https)]);
    }
}

#[tokio::test]
async fn loopback_and_what_no_proxy_names_stay_direct() {
    let options =
        with("ALL_PROXY=p:1|no_proxy=a.test, .b.test,*.c.test,d.test:8443,,10.0.0.0/8 [fd12::1],<local>", &["8.8.8.8"]);
    for host in [
        "a.test",
        "www.A.test",
        "b.test",
        "x.b.test",
        "x.c.test",
        "10.1.2.3",
        "[fd12::1]",
        "localhost",
        "127.0.0.2",
        "[::1]",
    ] {
        assert_eq!(way(&options, host, 443).await, by(""), "{host}");
    }
    for host in ["ba.test", "d.test", "192.168.0.1"] {
        assert_eq!(way(&options, host, 443).await, by("p:1"), "{host}");
    }
    assert_eq!(way(&options, "d.test", 8443).await, by(""));
    assert_eq!(way(&with("ALL_PROXY=p:1|NO_PROXY=*", &[]), "8.8.8.8", 443).await, by(""));
    assert_eq!(way(&with("ALL_PROXY=p:1", &["127.0.0.1"]), "dev.test", 443).await, by(""));
}

#[tokio::test]
async fn only_a_name_for_the_proxy_need_not_resolve_here() {
    let options = with("ALL_PROXY=p:1|NO_PROXY=b.test", &[]);
    assert_eq!(way(&options, "a.test", 443).await, by("p:1"));
    assert!(matches!(way(&options, "b.test", 443).await, Err(NetError::Unresolved { .. })));
}

#[tokio::test]
async fn the_flag_goes_before_every_variable() {
    let options = NetOptions { proxy: "flag:1".parse().ok(), ..with("ALL_PROXY=ftp://p|NO_PROXY=a.test", &[]) };
    assert_eq!([way(&options, "a.test", 443).await, way(&options, "b.test", 80).await], [by("flag:1"), by("flag:1")]);
}

#[tokio::test]
async fn traffic_does_not_go_round_a_variable_that_is_wrong() {
    let options = with("https_proxy=socks4://me:hunter2@p:1", &["8.8.8.8"]);
    let refusal = way(&options, "a.test", 443).await.unwrap_err().to_string();
    assert!(refusal.contains("https_proxy is wrong") && !refusal.contains("hunter2"), "{refusal}");
    assert_eq!(way(&options, "localhost", 443).await, by(""));
}
