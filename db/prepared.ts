// For the statements of a checkout, where building and planning each one would cost more than running it.

import { type SQL, sql } from 'drizzle-orm';
import { PgDialect } from 'drizzle-orm/pg-core';
import { CASING, type Queryable } from './connection.ts';

/** Stands for a value that is given when the statement runs. */
export function param(name: string): SQL {
  return sql`${sql.placeholder(name)}`;
}

export function params<Name extends string>(names: readonly Name[]): Record<Name, SQL> {
  return Object.fromEntries(names.map((name) => [name, param(name)])) as Record<Name, SQL>;
}

/** Builds a query once for each connection. End it with `.prepare(name)`. */
export function prepared<Query>(build: (db: Queryable) => Query): (db: Queryable) => Query {
  const queries = new WeakMap<object, Query>();
  return (db) => {
    const query = queries.get(db._.session) ?? build(db);
    queries.set(db._.session, query);
    return query;
  };
}

/** `prepared`, for plain SQL. */
export function preparedSql<Row>(
  name: string,
  statement: SQL,
): (db: Queryable, values: Record<string, unknown>) => Promise<Row[]> {
  const query = new PgDialect({ casing: CASING }).sqlToQuery(statement);
  return async (db, values) => {
    const result = await db._.session.prepareQuery(query, undefined, name, false).execute(values);
    return (result as { rows: Row[] }).rows;
  };
}
