# Build from the repository's root: docker build --file deploy/Dockerfile .
FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/quizmark \
    && /opt/quizmark/bin/pip install --no-cache-dir --constraint constraints.txt '.[postgresql]'

FROM python:3.11-slim
RUN useradd --system --uid 10001 quizmark \
    && install --directory --owner quizmark --mode 700 /var/lib/quizmark
COPY --from=build /opt/quizmark /opt/quizmark
ENV PATH=/opt/quizmark/bin:$PATH QUIZMARK_DATA_DIR=/var/lib/quizmark
USER 10001
EXPOSE 8350
HEALTHCHECK CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8350/health')"]
CMD ["quizmark", "serve", "--host", "0.0.0.0"]
