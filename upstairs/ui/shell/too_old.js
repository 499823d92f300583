// Tells a browser that it is too old. This is written in the JavaScript of 2009, so that any browser can run it.
(function () {
  /** Safari got lookbehind in 16.4, Chrome got color-mix() in 111, and Firefox got :has() in 121. */
  function isNewEnough() {
    try {
      new RegExp("(?<=a)");
      return CSS.supports("color", "color-mix(in srgb, red, blue)") && CSS.supports("selector(:has(a))");
    } catch (error) {
      return false;
    }
  }

  var notice = document.querySelector(".up-too-old");
  if (isNewEnough()) return void notice.parentNode.removeChild(notice);
  var texts = [].concat(navigator.languages || navigator.language).map(function (tag) {
    return notice.querySelector('[lang="' + tag.toLowerCase().split("-")[0] + '"]');
  });
  (texts.filter(Boolean)[0] || notice.firstChild).hidden = false;
  notice.hidden = false;
  document.body.insertBefore(notice, document.body.firstChild);
})();
