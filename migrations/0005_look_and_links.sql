CREATE TABLE "applied_cells" (
	"digest" text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE "literal_texts" (
	"digest" text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
ALTER TABLE "categories" ADD COLUMN "former_slugs" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "products" ADD COLUMN "former_slugs" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "artworks" ADD COLUMN "former_slugs" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
INSERT INTO "literal_texts" SELECT DISTINCT md5(text) FROM (
	SELECT description FROM products
	UNION ALL SELECT description FROM artworks
	UNION ALL SELECT text FROM about
	UNION ALL SELECT answer FROM questions
	UNION ALL SELECT value::json #>> '{}' FROM settings WHERE name IN ('shippingPolicy', 'refundPolicy')
	UNION ALL SELECT json_array_elements(value::json) ->> 'answer' FROM settings WHERE name = 'fixedQuestions'
) AS written (text);
