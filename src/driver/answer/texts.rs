//! Reaches every text of an outcome, so that one place can mask and measure them all.

use std::sync::Arc;

use serde_json::Value;

use crate::action::{Target, Verb};
use crate::browser::{self, Screenshot};
use crate::net::NetError;
use crate::page::Snapshot;

pub trait Texts {
    fn texts(&mut self, visit: &mut dyn FnMut(&mut String));
}

/// Implements [`Texts`] from a list of a type's fields or variants. A list that leaves one out does not compile.
macro_rules! texts {
    (none in $($type:ty),+) => {
        $(impl $crate::driver::answer::Texts for $type {
            fn texts(&mut self, _: &mut dyn FnMut(&mut String)) {}
        })+
    };
    ($type:ident { $($field:ident),+ }) => {
        impl $crate::driver::answer::Texts for $type {
            fn texts(&mut self, visit: &mut dyn FnMut(&mut String)) {
                let Self { $($field),+ } = self;
                $($crate::driver::answer::Texts::texts($field, visit);)+
            }
        }
    };
    ($type:ty: $($variant:ident $({ $($field:ident),+ })? $(($inner:ident))?),+) => {
        impl $crate::driver::answer::Texts for $type {
            fn texts(&mut self, visit: &mut dyn FnMut(&mut String)) {
                match self {
                    $(Self::$variant $({ $($field),+ })? $(($inner))? => {
                        $($($crate::driver::answer::Texts::texts($field, visit);)+)?
                        $($crate::driver::answer::Texts::texts($inner, visit);)?
                    })+
                }
            }
        }
    };
}
pub(crate) use texts;

texts!(none in (), bool, u16, u32, u64, u128, usize, f64, &'static str, Verb);
// A snapshot is masked as it is taken, and no picture is taken of a secret. Both have limits of their own.
texts!(none in Snapshot, Screenshot);
// The caller's own address, and a handle.
texts!(none in url::Url, Arc<browser::Context>);

texts!(Target: Ref(reference), Id(id));
texts!(NetError: Scheme { scheme }, Local { host }, Shut { host }, ControlPort { port }, Denied { host },
    NotAllowed { host }, Robots { host }, RobotsUnreadable { host, cause }, Unresolved { host, cause },
    Unreachable { host, cause }, Proxy { host, cause }, TooLarge { limit }, Setup { cause },
    Busy { host, seconds }, Late { host, seconds }, CutShort { host, bytes, cause },
    Certificate { host, cause }, Credentials { host }, CredentialsInClear { host }, Digest { host },
    OutOfScope { host });
texts!(browser::Error: Launch(why), Attach(why), Disconnected, Crashed, Closed, Unresponsive, Dialog,
    Paused, Detached, Load { url, reason }, Protocol { method, message });

impl Texts for String {
    fn texts(&mut self, visit: &mut dyn FnMut(&mut String)) {
        visit(self);
    }
}

impl<T: Texts> Texts for Option<T> {
    fn texts(&mut self, visit: &mut dyn FnMut(&mut String)) {
        self.iter_mut().for_each(|inner| inner.texts(visit));
    }
}

impl<T: Texts> Texts for Vec<T> {
    fn texts(&mut self, visit: &mut dyn FnMut(&mut String)) {
        self.iter_mut().for_each(|inner| inner.texts(visit));
    }
}

impl<T: Texts> Texts for Box<T> {
    fn texts(&mut self, visit: &mut dyn FnMut(&mut String)) {
        T::texts(self, visit);
    }
}

impl<A: Texts, B: Texts> Texts for (A, B) {
    fn texts(&mut self, visit: &mut dyn FnMut(&mut String)) {
        self.0.texts(visit);
        self.1.texts(visit);
    }
}

impl Texts for serde_json::Map<String, Value> {
    fn texts(&mut self, visit: &mut dyn FnMut(&mut String)) {
        self.values_mut().for_each(|value| value.texts(visit));
    }
}

impl Texts for Value {
    fn texts(&mut self, visit: &mut dyn FnMut(&mut String)) {
        match self {
            Self::String(text) => visit(text),
            Self::Array(items) => items.texts(visit),
            Self::Object(entries) => entries.texts(visit),
            Self::Null | Self::Bool(_) | Self::Number(_) => {}
        }
    }
}
