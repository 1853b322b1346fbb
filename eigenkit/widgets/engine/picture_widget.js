// Shows a panel's picture. It arrives as a message, and replaces the plain one beside it.

// While a slider is dragged, a screen reader should wait, and then say only the last result.
const QUIET_MILLISECONDS = 250;
const ONLY_FOR_SCREEN_READERS =
  "position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%)";

/** An address that holds the picture itself. A blob's address would take a frame longer to load. */
function addressOf(jpeg) {
  const bytes = new Uint8Array(jpeg.buffer, jpeg.byteOffset, jpeg.byteLength);
  let text = "";
  for (const byte of bytes) text += String.fromCharCode(byte);
  return `data:image/jpeg;base64,${btoa(text)}`;
}

function render({ model, el }) {
  const image = document.createElement("img");
  image.className = "widget-image";
  image.style.maxWidth = "100%";
  const result = document.createElement("div");
  result.className = "eigenkit-result";
  result.setAttribute("role", "status");
  result.style.cssText = ONLY_FOR_SCREEN_READERS;
  el.style.position = "relative";
  let timer;

  // The message under the picture is a live region too. ipywidgets has no setting for that.
  function markMessage() {
    const message = el.closest(".eigenkit-panel")?.querySelector(".eigenkit-message");
    message?.setAttribute("role", "status");
  }
  function announce(text) {
    if (text !== result.textContent) result.textContent = text;
  }
  function show({ result: text }, [jpeg]) {
    el.closest(".eigenkit-picture")?.querySelector(".eigenkit-plain-picture")?.remove();
    image.src = addressOf(jpeg);
    if (!image.parentNode) {
      // A region that arrives with its text is not spoken, so Run All does not say every panel.
      announce(text);
      el.append(image, result);
      model.send("shown");
    }
    clearTimeout(timer);
    timer = setTimeout(announce, QUIET_MILLISECONDS, text);
  }
  function showAlt() {
    image.alt = model.get("alt");
  }

  addEventListener("focusin", markMessage); // a control gets the focus before it is used
  model.on("change:alt", showAlt);
  model.on("msg:custom", show);
  showAlt();
  model.send("request");
  return () => {
    model.off("change:alt", showAlt);
    model.off("msg:custom", show);
    removeEventListener("focusin", markMessage);
    clearTimeout(timer);
  };
}

export default { render };
