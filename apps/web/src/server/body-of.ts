import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type * as z from "zod/mini";

/** A request names only the options that the app offers. */
export function checked<Value>(value: unknown, schema: z.ZodMiniType<Value>): Value {
  const { data } = schema.safeParse(value);
  if (!data) throw new HTTPException(400, { message: "The request is not one that the app makes." });
  return data;
}

export const bodyOf = async <Body>(context: Context, schema: z.ZodMiniType<Body>): Promise<Body> =>
  checked(await context.req.json().catch(() => undefined), schema);
