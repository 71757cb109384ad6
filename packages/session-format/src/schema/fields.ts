import * as z from "zod/mini";

// Session files come from many writers. Reading never rejects an entry for one odd field: the field takes a harmless
// value in memory, and the stored line, which is what copies use, stays as it was.

/** An object that keeps fields it does not know, without their showing in its type. */
export function record<Shape extends z.core.$ZodShape>(shape: Shape): z.ZodMiniObject<Shape, z.core.$strip> {
  return z.looseObject(shape) as unknown as z.ZodMiniObject<Shape, z.core.$strip>;
}

export function maybe<Schema extends z.ZodMiniType>(schema: Schema): z.ZodMiniOptional<Schema> {
  return z.optional(z.catch(z.optional(schema), undefined)) as unknown as z.ZodMiniOptional<Schema>;
}

export function listOf<Schema extends z.ZodMiniType>(schema: Schema): z.ZodMiniCatch<z.ZodMiniArray<Schema>> {
  return z.catch(z.array(schema), () => []);
}

export const text = z.catch(z.string(), "");
export const count = z.catch(z.number(), 0);
export const maybeText = maybe(z.string());
export const maybeCount = maybe(z.number());
export const maybeFlag = maybe(z.boolean());
export const maybeData = z.optional(z.unknown());

/**
 * Stands for every entry type, role or block type that Baton does not know. At run time it is that other name; the
 * stand-in lets `switch` narrow the known ones and leaves the rest to `default`.
 */
export type OtherName = "(other)";

export const otherName = z.string() as unknown as z.ZodMiniLiteral<OtherName>;
