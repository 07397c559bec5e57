// playground.js
import { embeddedCore } from "../engine/embedded.js";
import { styleSheet } from "../player/look.js";
import { defineElement } from "../sim/element.js";
import widgetsCss from "../sim/widgets.css";
import { App } from "./app.js";
import { guarded } from "./page.js";

defineElement();
document.adoptedStyleSheets = [styleSheet(widgetsCss)];
guarded(async () => new App(await embeddedCore()).open())();
