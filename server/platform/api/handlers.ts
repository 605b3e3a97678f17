import type { Request, Response } from 'express';
import type * as z from 'zod';
import type { RouteName, RouteReply, Routes } from '../../contract/routes/index.ts';
import type { Deps } from '../deps.ts';
import { PreparedReply } from '../prepared-reply.ts';
import type { UploadedFile } from '../uploads.ts';

export interface BaseCall {
  deps: Deps;
  req: Request;
  res: Response;
}

/** What a handler gets: the route's input, checked and parsed. */
export type Call<Name extends RouteName> = BaseCall & {
  [Part in keyof Routes[Name] & ('params' | 'query' | 'body')]: z.output<Routes[Name][Part]>;
} & (Routes[Name] extends { upload: object } ? { file: UploadedFile } : unknown);

type Answer<Name extends RouteName> = Routes[Name]['reply'] extends string
  ? Promise<void>
  : RouteReply<Name> | Promise<RouteReply<Name> | PreparedReply<RouteReply<Name>>>;

export type Handlers = { [Name in RouteName]: (call: Call<Name>) => Answer<Name> };
