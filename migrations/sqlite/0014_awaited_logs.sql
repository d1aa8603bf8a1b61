-- The sources whose logs an event that has ended is waiting for, and until when.
ALTER TABLE events ADD COLUMN awaited_logs TEXT NOT NULL DEFAULT 'null';
