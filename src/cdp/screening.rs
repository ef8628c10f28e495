//! Decides which of a client's commands reach Chromium, and as what. The rules are the same on every session.
//!
//! A domain that stays within pages is open but for the methods named here. Of the others, only those named are open,
//! so what a newer Chromium adds to them stays shut.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use url::Url;

use super::relay::Relay;
use super::wire::{Command, Fault, Params, raw};
use crate::driver::Guest;

const OPEN_DOMAINS: &str = "Accessibility Ads Animation Audits Autofill BackgroundService BluetoothEmulation CSS \
    CacheStorage Console CrashReportContext DOM DOMDebugger DOMSnapshot DOMStorage Database Debugger DeviceOrientation \
    DigitalCredentials Emulation EventBreakpoints FedCm Fetch FileSystem FindInPage HeadlessExperimental HeapProfiler IO \
    IndexedDB Input Inspector LayerTree Log Media Memory Network Overlay Page Performance PerformanceTimeline Preload \
    Profiler Runtime Schema ServiceWorker SmartCardEmulation Storage WebAudio WebAuthn WebMCP";

const OPEN_METHODS: &str = "Browser.cancelDownload Browser.getGlobalPrivacyControl Browser.getVersion \
    Browser.getWindowBounds Browser.getWindowForTarget Browser.grantPermissions Browser.resetPermissions \
    Browser.setContentsSize Browser.setGlobalPrivacyControl Browser.setPermission Browser.setWindowBounds \
    Security.disable Security.enable Target.activateTarget Target.attachToBrowserTarget Target.autoAttachRelated \
    Target.closeTarget Target.detachFromTarget Target.disposeBrowserContext Target.getBrowserContexts \
    Target.getTargetInfo Target.getTargets Target.setDiscoverTargets";

/// Those that reach past the browser's pages, and so are refused by name and not as unknown.
const WIDE_DOMAINS: &str = "Browser Cast DeviceAccess Extensions PWA Security SystemInfo Target Tethering Tracing";

const FLAT_ONLY: &str = "messages inside messages cannot be checked. Attach with `flatten: true`, and give `sessionId`";
const CERTIFICATES: &str =
    "certificate errors are never ignored. Start pagelens with --ca-cert FILE for your authority";

pub enum Verdict {
    Pass,
    /// It may pass if the address policy and robots.txt allow this address.
    Admit(Url),
    /// It has been done in our own way, with this result.
    Done(Value),
}

/// `target` is what the browser tells of the one that the command is for. The command may be changed.
pub async fn screen(command: &mut Command, target: &Value, guest: &Guest, relay: &Relay) -> Result<Verdict, Fault> {
    let method = command.method.clone();
    let refuse = |why: &str| Err(refusal(&method, why));
    let lists = |list: &str, name: &str| list.split_whitespace().any(|listed| listed == name);
    let asks = |name: &str| Ok::<_, Fault>(is_set(&command.read()?, name));
    match &*method {
        // Or the target would never start.
        "Runtime.runIfWaitingForDebugger" => Ok(Verdict::Pass),
        _ if is_privileged(target) => refuse("this target is one of the browser's own pages"),
        "Page.navigate" | "Network.loadNetworkResource" => visit(command),
        "Target.createTarget" => {
            check_room(&method, guest, guest.loan.count_tabs().await?, "tabs")?;
            visit(command)
        }
        "Fetch.continueRequest" | "Network.continueInterceptedRequest" => {
            // The guard judges where it leads.
            visit(command).map(|_| Verdict::Pass)
        }
        "Target.createBrowserContext" => {
            if asks("proxyServer")? || asks("proxyBypassList")? {
                return refuse("a context's own proxy would go around the guard. Start pagelens with --proxy instead");
            } else if asks("originsWithUniversalNetworkAccess")? {
                return refuse("no origin gets universal network access. Leave that out");
            }
            check_room(&method, guest, guest.loan.count_contexts().await?, "contexts")?;
            Ok(Verdict::Done(json!({"browserContextId": guest.loan.add_context().await?})))
        }
        "Browser.setDownloadBehavior" | "Page.setDownloadBehavior" => {
            set_downloads(command, target, guest, relay).await
        }
        "DOM.setFileInputFiles" => rewrite(command, |params| give_files(guest, params.get_mut("files"))),
        "Input.dispatchDragEvent" => {
            rewrite(command, |params| give_files(guest, params.get_mut("data").and_then(|data| data.get_mut("files"))))
        }
        "Input.dispatchKeyEvent" => rewrite(command, |params| {
            // With it, a key also reaches the browser's own shortcuts.
            params.remove("nativeVirtualKeyCode");
            Ok(())
        }),
        "Security.setIgnoreCertificateErrors" | "Security.setOverrideCertificateErrors" => {
            if asks("ignore")? || asks("override")? { refuse(CERTIFICATES) } else { Ok(Verdict::Done(json!({}))) }
        }
        "Security.handleCertificateError" => refuse(CERTIFICATES),
        "Target.attachToTarget" | "Target.setAutoAttach" => rewrite(command, |params| {
            let attaches = method == "Target.attachToTarget" || is_set(params, "autoAttach");
            if attaches && !is_set(params, "flatten") { Err(refusal(&method, FLAT_ONLY)) } else { Ok(()) }
        }),
        "Target.sendMessageToTarget" | "Target.exposeDevToolsProtocol" => refuse(FLAT_ONLY),
        "Page.addCompilationCache" => refuse("the browser would run compiled code unchecked"),
        "Emulation.setUserAgentOverride" | "Network.setUserAgentOverride" if guest.browser.options().net.bot_ua => {
            let why = "with --bot-ua the user agent names pagelens, and no other can be set";
            rewrite(command, |params| if is_set(params, "userAgent") { Err(refusal(&method, why)) } else { Ok(()) })
        }
        _ if !method.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '.') => {
            Err(Fault::no_method(&method))
        }
        _ if lists(OPEN_DOMAINS, command.domain()) || lists(OPEN_METHODS, &method) => Ok(Verdict::Pass),
        _ if lists(WIDE_DOMAINS, command.domain()) => {
            refuse("it reaches past pages, to the whole browser or its machine. Use a Chromium of your own for that")
        }
        _ => Err(Fault::no_method(&method)),
    }
}

fn refusal(method: &str, why: &str) -> Fault {
    Fault::refusal(format!("pagelens refuses {method}: {why}."))
}

/// A script there has rights that no web page has, such as to change the browser's settings.
fn is_privileged(target: &Value) -> bool {
    let scheme = target["url"].as_str().and_then(|url| url.split(':').next()).unwrap_or_default();
    matches!(scheme, "chrome" | "chrome-extension" | "chrome-untrusted" | "devtools")
}

/// Whether a parameter is more than absent, false or empty.
fn is_set(params: &Params, name: &str) -> bool {
    params.get(name).is_some_and(|value| ![Value::Null, json!(false), json!(""), json!([])].contains(value))
}

/// Chromium gets the parameters as we have read them, so that the two cannot differ over a repeated key.
fn rewrite(command: &mut Command, edit: impl FnOnce(&mut Params) -> Result<(), Fault>) -> Result<Verdict, Fault> {
    let mut params = command.read()?;
    edit(&mut params)?;
    command.params = raw(&params.into());
    Ok(Verdict::Pass)
}

/// For a command that may have a `url`.
fn visit(command: &mut Command) -> Result<Verdict, Fault> {
    let (method, mut verdict) = (command.method.clone(), Verdict::Pass);
    rewrite(command, |params| {
        // Chromium refuses one that is no string, and takes an empty one for a blank tab.
        let Some(written) = params.get("url").and_then(Value::as_str).filter(|url| !url.is_empty()) else {
            return Ok(());
        };
        let unread =
            |error| Fault::params(format!("`url` is no address ({error}). Give one such as https://example.com/"));
        let url = Url::parse(written).map_err(unread)?;
        match (url.scheme(), url.path()) {
            ("http" | "https", _) => verdict = Verdict::Admit(url),
            // These hold only what the client or its page has written.
            ("about", "blank") | ("data" | "blob", _) => {}
            (scheme, _) => {
                return Err(refusal(
                    &method,
                    &format!("`{scheme}:` addresses are refused. Give an http or https address"),
                ));
            }
        }
        Ok(())
    })?;
    Ok(verdict)
}

/// Judges the address of [`Verdict::Admit`]. One that is only out of reach passes: the client may answer it itself.
pub async fn admit(command: &Command, url: &Url, guest: &Guest) -> Result<(), Fault> {
    match guest.browser.network().await?.admit(url, crate::net::Visit::Single).await {
        Err(why) if why.is_refusal() => Err(refusal(&command.method, &why.to_string())),
        _ => Ok(()),
    }
}

fn check_room(method: &str, guest: &Guest, count: usize, things: &str) -> Result<(), Fault> {
    let limit = guest.browser.options().max_tabs;
    if count < limit {
        return Ok(());
    }
    Err(refusal(method, &format!("the limit of {limit} {things} is reached (--max-tabs). Close one")))
}

fn give_files(guest: &Guest, files: Option<&mut Value>) -> Result<(), Fault> {
    let Some(files) = files.filter(|files| !files.is_null() && **files != json!([])) else { return Ok(()) };
    let named: Vec<PathBuf> = serde_json::from_value(files.take()).map_err(Fault::params)?;
    *files = guest.uploadable(&named)?.iter().map(|path| path.to_string_lossy().into_owned()).collect();
    Ok(())
}

/// A client may turn downloads off and on, and hear of them. They go to our folder, within its limit.
async fn set_downloads(command: &Command, target: &Value, guest: &Guest, relay: &Relay) -> Result<Verdict, Fault> {
    let params = Value::Object(command.read()?);
    let is_allowed = match params["behavior"].as_str() {
        Some("deny") => false,
        Some("allow" | "allowAndName" | "default") => true,
        _ => return Err(Fault::params("`behavior` is deny, allow, allowAndName or default")),
    };
    let real = |folder: &Path| folder.canonicalize().ok().or_else(|| std::path::absolute(folder).ok());
    let ours = guest.browser.options().download_dir.as_deref().and_then(real);
    let asked = params["downloadPath"].as_str().and_then(|path| real(path.as_ref()));
    if is_allowed && asked.is_some() && asked != ours {
        let why = "downloads are saved only in the server's folder. Start pagelens with --download-dir to choose it";
        // Playwright names a folder for each context unasked, and Puppeteer may while it connects.
        let sets_up_context = command.asker.session.is_none() && target.is_null();
        if !sets_up_context {
            return Err(refusal(&command.method, why));
        } else if params["behavior"] == "allow" {
            tracing::warn!("a client's download folder is not used: {why}");
        }
    }
    let is_of_page = command.domain() == "Page";
    let context = if is_of_page { &target["browserContextId"] } else { &params["browserContextId"] };
    guest.loan.allow_downloads(context.as_str(), is_allowed).await?;
    if !is_of_page {
        relay.tell_of_downloads(&command.asker, params["eventsEnabled"] == true);
    }
    Ok(Verdict::Done(json!({})))
}
