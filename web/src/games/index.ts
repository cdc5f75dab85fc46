import type { ChatExtension } from "../chat/extension";
import { isCheck } from "./checks";
import { GamePanel } from "./GamePanel";
import { GameRow } from "./GameRow";
import { isSpec, SpecCard } from "./SpecCard";

/** Only the latest version can be played, so the game's row is at its latest check. */
export const game: ChatExtension = { claims: isCheck, Row: GameRow, Panel: GamePanel };

/** A message may amend the spec, so it too shows once, as it stands. */
export const gameSpec: ChatExtension = { claims: isSpec, Row: SpecCard };
