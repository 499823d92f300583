// What anywidget needs on an older or slower phone, before it runs any script of a widget's.
// This folder is installed as an extension, which JupyterLab loads first. A page under Voila also has this script inline.
// Browsers cache an extension for good: count up the number in this file's name when you change it.

// Safari before 17.4 and Chrome before 116 lack this, and no widget would show.
// eslint-disable-next-line no-restricted-properties
AbortSignal.any ??= (signals) => {
  const joined = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) joined.abort(signal.reason);
    else signal.addEventListener("abort", () => joined.abort(signal.reason), { signal: joined.signal });
  }
  return joined.signal;
};

// anywidget gives a widget's script two seconds to load. If it takes longer, the widget shows, but never hears from Python.
{
  const PATIENCE_MS = 120_000;
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => timeout(ms === 2000 && new Error().stack.includes("/anywidget/") ? PATIENCE_MS : ms);
}

// Jupyter expects each extension to announce itself. This one has no plugins to offer.
(window._JUPYTERLAB ??= {})["upstairs-polyfills"] ??= { init() {} };
