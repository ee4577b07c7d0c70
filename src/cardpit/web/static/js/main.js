// Where the page starts. What is imported here lasts as long as the page, and not one screen.

import "./common/presses.js";
import { start } from "./common/router.js";
import "./common/tabs.js";
import { colourSuits } from "./felt/cards.js";

addEventListener("screen", () => colourSuits());
start();
