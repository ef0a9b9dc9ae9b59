use crate::Asset;
use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// How a save or a replay is written. The default stores every asset, and keeps a keyframe every 600 steps.
#[derive(Clone, Debug)]
pub struct SaveOptions {
    pub(crate) notes: BTreeMap<String, String>,
    /// By kind and fingerprint.
    pub(crate) names: BTreeMap<(&'static str, u64), String>,
    pub(crate) keyframe_interval: u64,
}

impl Default for SaveOptions {
    fn default() -> Self {
        Self { notes: BTreeMap::new(), names: BTreeMap::new(), keyframe_interval: 600 }
    }
}

impl SaveOptions {
    /// Adds a note, such as the name of a level, to the [`Summary`](crate::Summary).
    #[must_use]
    pub fn note(mut self, key: impl Into<String>, text: impl Into<String>) -> Self {
        self.notes.insert(key.into(), text.into());
        self
    }

    /// Stores only a name and a fingerprint for this asset. Loading then needs a [resolver](LoadOptions::resolver).
    ///
    /// A name has at most 1,024 bytes. Name only your own assets: a later release may correct a material of the catalogue.
    #[must_use]
    pub fn name_asset<A: Asset>(mut self, name: impl Into<String>, asset: &A) -> Self {
        self.names.insert((A::KIND, asset.fingerprint()), name.into());
        self
    }

    /// Sets the steps between a replay's keyframes. With zero it has only those at its start and end.
    #[must_use]
    pub fn keyframe_interval(self, steps: u64) -> Self {
        Self { keyframe_interval: steps, ..self }
    }
}

type Resolver = Arc<dyn Fn(&str) -> Option<Box<dyn Any>> + Send + Sync>;

/// How a save or a replay is read. The default refuses one that cannot be loaded whole.
#[derive(Clone, Default)]
pub struct LoadOptions {
    pub(crate) partial: bool,
    /// By kind of asset.
    resolvers: BTreeMap<&'static str, Resolver>,
}

impl LoadOptions {
    /// Leaves out what this build cannot simulate, and each object whose asset is missing or has changed.
    ///
    /// The [`Report`](crate::Report) lists what was lost. A damaged file is still refused.
    #[must_use]
    pub fn partial(self, partial: bool) -> Self {
        Self { partial, ..self }
    }

    /// Sets what gives the assets of one kind that were stored by name. It is asked once for each.
    #[must_use]
    pub fn resolver<A: Asset>(mut self, resolve: impl Fn(&str) -> Option<A> + Send + Sync + 'static) -> Self {
        self.resolvers.insert(A::KIND, Arc::new(move |name| Some(Box::new(resolve(name)?))));
        self
    }

    pub(crate) fn resolve<A: Asset>(&self, name: &str) -> Option<A> {
        Some(*self.resolvers.get(A::KIND)?(name)?.downcast().ok()?)
    }
}

impl fmt::Debug for LoadOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LoadOptions")
            .field("partial", &self.partial)
            .field("resolvers", &self.resolvers.keys())
            .finish()
    }
}
