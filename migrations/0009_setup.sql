CREATE TABLE "refused_mails" (
	"order_number" integer PRIMARY KEY NOT NULL,
	"message" text NOT NULL,
	"since" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "connection_secrets" (
	"name" text PRIMARY KEY NOT NULL,
	"settings" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "connections" (
	"name" text PRIMARY KEY NOT NULL,
	"summary" text NOT NULL,
	"account_id" text
);
--> statement-breakpoint
ALTER TABLE "owner" ADD COLUMN "reset_digest" text;--> statement-breakpoint
ALTER TABLE "owner" ADD COLUMN "reset_expires_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "outages" ADD COLUMN "failures" integer DEFAULT 1 NOT NULL;--> statement-breakpoint
ALTER TABLE "outages" ADD COLUMN "successes" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "outages" ADD COLUMN "failed_at" timestamp with time zone DEFAULT now() NOT NULL;--> statement-breakpoint
ALTER TABLE "connection_secrets" ADD CONSTRAINT "connection_secrets_name_connections_name_fk" FOREIGN KEY ("name") REFERENCES "public"."connections"("name") ON DELETE cascade ON UPDATE no action;