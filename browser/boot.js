// Chooses the language, and starts the app or says that this browser can't run it.
// Any browser must be able to read this file, so it keeps to the JavaScript of 2009.

(function () {
  var root = document.documentElement, shell = document.getElementById("shell");
  var wanted = (navigator.languages || [navigator.language]).map(function (code) { return code.slice(0, 2).toLowerCase(); });
  root.lang = wanted.filter(function (code) { return document.getElementById("start-" + code); })[0] || "en";
  root.appendChild(shell); // Outside the body it outlasts every page.

  var canRun = window.WebAssembly && window.Worker && window.DecompressionStream && window.BroadcastChannel;
  root.setAttribute("data-state", !canRun ? "unsupported" : window.isSecureContext ? "loading" : "insecure");
  if (root.getAttribute("data-state") !== "loading") return;
  ["shell.js", "static/web/page.js"].forEach(function (name) {
    var script = document.createElement("script");
    script.type = "module";
    script.async = false;
    script.onerror = function () { root.setAttribute("data-state", "offline"); };
    script.src = name;
    document.head.appendChild(script);
  });
})();
