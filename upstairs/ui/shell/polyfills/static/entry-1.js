// anywidget calls AbortSignal.any before it runs any script of a widget's, and Safari before 17.4 and Chrome before 116 lack it.
// So this folder is installed as an extension, which JupyterLab loads first. A page under Voila also has this script inline.
// Browsers cache an extension for good: count up the number in this file's name when you change it.

// eslint-disable-next-line no-restricted-properties
AbortSignal.any ??= (signals) => {
  const joined = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) joined.abort(signal.reason);
    else signal.addEventListener("abort", () => joined.abort(signal.reason), { signal: joined.signal });
  }
  return joined.signal;
};

// Jupyter expects each extension to announce itself. This one has no plugins to offer.
(window._JUPYTERLAB ??= {})["upstairs-polyfills"] ??= { init() {} };
