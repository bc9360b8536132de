FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir "/source[postgres]" \
    && useradd --create-home --uid 10001 caicai \
    && install -d -o caicai -m 0700 /data /key

USER caicai
WORKDIR /home/caicai
# The key is made in /key at the first start. Keep both volumes, and back them up separately.
ENV CAICAI_DATA_DIR=/data XDG_CONFIG_HOME=/key MPLCONFIGDIR=/tmp/matplotlib CAICAI_WEBHOOK_HOST=0.0.0.0
VOLUME ["/data", "/key"]
HEALTHCHECK --start-period=60s CMD ["caicai", "health"]
ENTRYPOINT ["caicai"]
CMD ["run"]
