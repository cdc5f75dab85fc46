// There are two bricks, where the spec has five.
import Bricks from "./bricks.js";

export default class extends Bricks {
  columns = [0, 2];
}
