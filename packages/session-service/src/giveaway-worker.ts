import type { Note } from "@baton/session-catalog";
import { type GiveawayNote, type GiveawayTask, noteGiveaways } from "./way-out/giveaway-note.ts";

export default (task: GiveawayTask): Promise<Note<GiveawayNote>> => noteGiveaways(task);
