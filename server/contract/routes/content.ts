import { aboutRequest } from '../about.ts';
import { slugParams } from '../catalog.ts';
import { answerRequest, askRequest, question, questionsQuery, questionsReply } from '../faq.ts';
import { emptyReply, idParams, idReply } from '../fields.ts';
import {
  artwork,
  artworkForm,
  galleryOrder,
  galleryQuery,
  galleryReply,
  newArtwork,
  ownedArtwork,
  ownedGallery,
  showcase,
} from '../gallery.ts';
import { MAX_SCREENSHOT_BYTES, SCREENSHOT_TOO_BIG } from '../limits.ts';
import { reportChange, reportList, reportRequest, reportsQuery, screenshot } from '../reports.ts';
import { searchIndex } from '../search.ts';
import type { RouteTable } from './route.ts';

const SCREENSHOT_UPLOAD = { maxBytes: MAX_SCREENSHOT_BYTES, tooLarge: SCREENSHOT_TOO_BIG };

export const CONTENT_ROUTES = {
  'GET /faq': { query: questionsQuery, reply: questionsReply },
  'POST /faq': { rateLimit: 'question', body: askRequest, status: 201, reply: idReply },
  'GET /about': { reply: aboutRequest },
  'GET /gallery': { query: galleryQuery, reply: galleryReply },
  'GET /gallery/:slug': { params: slugParams, reply: artwork },
  'GET /showcase': { reply: showcase },
  'GET /search-index': { reply: searchIndex },
  'POST /issues/screenshots': {
    rateLimit: 'screenshot',
    upload: SCREENSHOT_UPLOAD,
    status: 201,
    reply: screenshot,
  },
  'POST /issues/report-issue': {
    isOriginal: true,
    rateLimit: 'report',
    body: reportRequest,
    reply: idReply,
  },
  'PUT /admin/about': { body: aboutRequest, reply: aboutRequest },
  'GET /admin/faq': { query: questionsQuery, reply: questionsReply },
  'PATCH /admin/faq/:id': { params: idParams, body: answerRequest, reply: question },
  'DELETE /admin/faq/:id': { params: idParams, reply: idReply },
  'GET /admin/gallery': { reply: ownedGallery },
  'POST /admin/gallery': { body: newArtwork, status: 201, reply: ownedArtwork },
  'PUT /admin/gallery/order': { body: galleryOrder, reply: emptyReply },
  'PUT /admin/gallery/:id': { params: idParams, body: artworkForm, reply: ownedArtwork },
  'DELETE /admin/gallery/:id': { params: idParams, reply: emptyReply },
  'GET /admin/reports': { query: reportsQuery, reply: reportList },
  'PATCH /admin/reports/:id': {
    params: idParams,
    body: reportChange,
    reply: idReply.extend(reportChange.shape),
  },
  'DELETE /admin/reports/:id': { params: idParams, reply: idReply },
  'GET /admin/screenshots/:id': { params: idParams, reply: 'image/*' },
} satisfies RouteTable;
