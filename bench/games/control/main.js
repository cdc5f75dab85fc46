export { default } from "./bricks.js";
