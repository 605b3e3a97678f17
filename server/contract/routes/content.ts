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

export const CONTENT_ROUTES = {
  'GET /faq': { summary: 'List answered questions', query: questionsQuery, reply: questionsReply },
  'POST /faq': {
    summary: 'Ask a question',
    rateLimit: 'question',
    body: askRequest,
    status: 201,
    reply: idReply,
  },
  'GET /about': { summary: 'Read About', reply: aboutRequest },
  'GET /gallery': { summary: 'List artworks', query: galleryQuery, reply: galleryReply },
  'GET /gallery/:slug': { summary: 'Read an artwork', params: slugParams, reply: artwork },
  'GET /showcase': { summary: 'Read what Home shows', reply: showcase },
  'GET /search-index': { summary: 'Read all that search can find', reply: searchIndex },
  'POST /issues/screenshots': {
    summary: 'Upload a screenshot for a report',
    rateLimit: 'screenshot',
    upload: { field: 'file', maxBytes: MAX_SCREENSHOT_BYTES, tooLarge: SCREENSHOT_TOO_BIG },
    status: 201,
    reply: screenshot,
  },
  'POST /issues/report-issue': {
    summary: 'Report a problem',
    isOriginal: true,
    rateLimit: 'report',
    body: reportRequest,
    reply: idReply,
  },
  'PUT /admin/about': { summary: 'Save About', body: aboutRequest, reply: aboutRequest },
  'GET /admin/faq': { summary: 'List questions', query: questionsQuery, reply: questionsReply },
  'PATCH /admin/faq/:id': {
    summary: 'Answer a question',
    params: idParams,
    body: answerRequest,
    reply: question,
  },
  'DELETE /admin/faq/:id': { summary: 'Delete a question', params: idParams, reply: idReply },
  'GET /admin/gallery': { summary: 'List artworks, drafts too', reply: ownedGallery },
  'POST /admin/gallery': {
    summary: 'Add an artwork, as a draft',
    body: newArtwork,
    status: 201,
    reply: ownedArtwork,
  },
  'PUT /admin/gallery/order': {
    summary: 'Reorder artworks',
    body: galleryOrder,
    reply: emptyReply,
  },
  'PUT /admin/gallery/:id': {
    summary: 'Save an artwork',
    params: idParams,
    body: artworkForm,
    reply: ownedArtwork,
  },
  'DELETE /admin/gallery/:id': {
    summary: 'Delete an artwork',
    params: idParams,
    reply: emptyReply,
  },
  'GET /admin/reports': { summary: 'List reports', query: reportsQuery, reply: reportList },
  'PATCH /admin/reports/:id': {
    summary: 'Mark a report done or open',
    params: idParams,
    body: reportChange,
    reply: idReply.extend(reportChange.shape),
  },
  'DELETE /admin/reports/:id': { summary: 'Delete a report', params: idParams, reply: idReply },
  'GET /admin/screenshots/:id': {
    summary: 'Download a screenshot',
    params: idParams,
    reply: 'image/*',
  },
} satisfies RouteTable;
